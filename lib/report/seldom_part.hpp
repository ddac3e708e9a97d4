#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/prediction_score.hpp"
#include "report/report.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"

namespace sigweave::report {

/// The error of predicting something that the model was not trained on.
struct HeldOut {
  std::string name;
  evaluate::PredictionScore score;
};

/// What a SELDOM report shows where it is given.
struct SeldomEvidence {
  /// From `validate`: each thing left out, then all of them pooled.
  std::vector<HeldOut> validation;
  /// New measurements, with the run's signals, and how well they were predicted.
  std::optional<data::Dataset> test;
  HeldOut test_score;
  /// Experiments to predict.
  std::optional<seldom::Plan> predictions;
  /// The signals whose time courses are drawn; empty for all.
  std::vector<std::size_t> signals;
};

MethodPart seldom_part(const seldom::Ensemble& ensemble, const RunFacts& run,
                       const SeldomEvidence& evidence);

/// Adds how alike the networks of two separate ensembles are, by their size.
void add_stability(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run);

}  // namespace sigweave::report
