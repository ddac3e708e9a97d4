#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "base/matrix.hpp"
#include "base/statistics.hpp"
#include "data/dataset.hpp"
#include "evaluate/error.hpp"

namespace sigweave::evaluate {

struct Prediction {
  data::Dataset estimate;
  /// The 95% band; without experiments when there is none.
  data::Dataset lower;
  data::Dataset upper;
};

/// A prediction and its baselines beside the measurements, as the tables of comparison.hpp.
struct Comparison {
  Matrix measured;
  Matrix estimate, lower, upper;
  Matrix plain_mean, plain_lower, plain_upper;
  Matrix control;
  Matrix additive;
};

enum class Units { data, log2 };

/// Without training experiments the baselines are missing. A panel's `mean_effects` must be in
/// `units`.
Comparison compare(Prediction prediction, data::Dataset measured, data::Dataset training,
                   Units units, const data::Dataset& effects = {});

/// Every figure is over the same readings: those that were predicted.
struct PredictionScore {
  std::size_t readings = 0;
  std::size_t unpredicted = 0;
  double rmse = 0;
  double plain_mean_rmse = 0;
  double control_rmse = 0;
  double additive_rmse = missing;
  BandScore band;
  BandScore plain_mean_band;

  /// The least of the three baselines' errors that are not missing.
  double best_baseline_rmse() const;
};

/// Pools the comparisons: over all signals, or for one.
PredictionScore score_prediction(std::span<const Comparison> comparisons,
                                 std::optional<std::size_t> signal = std::nullopt);

}  // namespace sigweave::evaluate
