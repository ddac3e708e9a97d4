#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "report/sections/validation.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"
#include "seldom/screen.hpp"

namespace sigweave::report {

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
  /// By which drugs are ranked.
  std::vector<seldom::Readout> readouts;
};

/// What any SELDOM report starts from: its words, and a given network's verdict and section.
MethodPart seldom_outline(const seldom::Ensemble& ensemble, const RunFacts& run);

/// For one cell line.
MethodPart seldom_part(const seldom::Ensemble& ensemble, const RunFacts& run,
                       const SeldomEvidence& evidence);

}  // namespace sigweave::report
