#pragma once

#include <optional>
#include <span>
#include <string>

#include "evaluate/prediction_score.hpp"
#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::report {

/// The error of predicting something that the model was not trained on.
struct HeldOut {
  std::string name;
  evaluate::PredictionScore score;
};

struct Validation {
  /// The run's own.
  seldom::SelfCheck on_experiments, on_drugs;
  /// From `validate`: each thing left out, then all of them pooled.
  std::span<const HeldOut> rounds = {};
  std::optional<HeldOut> test = {};
};

/// A verdict for each check, and their errors beside the baselines'.
void add_validation(MethodPart& part, const Validation& validation,
                    const seldom::Ensemble& ensemble, const RunFacts& run);

}  // namespace sigweave::report
