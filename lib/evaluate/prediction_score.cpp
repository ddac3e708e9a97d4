#include "evaluate/prediction_score.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "evaluate/comparison.hpp"

namespace sigweave::evaluate {
namespace {

Matrix shifted(Matrix table, std::span<const double> margins, double direction) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t s = 0; s < table.columns(); ++s) table(row, s) += direction * margins[s];
  }
  return table;
}

}  // namespace

Comparison compare(Prediction prediction, data::Dataset measured, data::Dataset training,
                   Units units, const data::Dataset& effects) {
  if (units == Units::log2) {
    for (data::Dataset* part : {&prediction.estimate, &measured, &training}) {
      *part = in_log2(std::move(*part));
    }
    for (data::Dataset* edge : {&prediction.lower, &prediction.upper}) {
      *edge = in_log2(std::move(*edge), -HUGE_VAL);
    }
  }
  const Matrix centre = plain_mean(training, measured);
  const std::vector<double> margins = plain_mean_margins(training, measured);
  return {.measured = readings(measured),
          .estimate = matching(prediction.estimate, measured),
          .lower = matching(prediction.lower, measured),
          .upper = matching(prediction.upper, measured),
          .plain_mean = centre,
          .plain_lower = shifted(centre, margins, -1),
          .plain_upper = shifted(centre, margins, 1),
          .control = control(training, measured),
          .additive = additive(training, measured, effects)};
}

double PredictionScore::best_baseline_rmse() const {
  return std::fmin(std::fmin(plain_mean_rmse, control_rmse), additive_rmse);
}

PredictionScore score_prediction(std::span<const Comparison> comparisons,
                                 std::optional<std::size_t> signal) {
  const auto pooled = [&](Matrix Comparison::* table) {
    std::vector<double> values;
    for (const Comparison& comparison : comparisons) {
      const std::vector<double> column =
          signal ? (comparison.*table).column(*signal) : std::vector<double>();
      const std::span part = signal ? std::span(column) : (comparison.*table).flat();
      values.append_range(part);
    }
    return values;
  };
  PredictionScore score;
  std::vector<double> measured = pooled(&Comparison::measured);
  const std::vector<double> estimate = pooled(&Comparison::estimate);
  for (std::size_t i = 0; i < measured.size(); ++i) {
    if (is_missing(measured[i])) continue;
    ++(is_missing(estimate[i]) ? score.unpredicted : score.readings);
    if (is_missing(estimate[i])) measured[i] = missing;
  }
  score.rmse = rmse(estimate, measured);
  score.plain_mean_rmse = rmse(pooled(&Comparison::plain_mean), measured);
  score.control_rmse = rmse(pooled(&Comparison::control), measured);
  score.additive_rmse = rmse(pooled(&Comparison::additive), measured);
  score.band = score_band(pooled(&Comparison::lower), pooled(&Comparison::upper), measured);
  score.plain_mean_band =
      score_band(pooled(&Comparison::plain_lower), pooled(&Comparison::plain_upper), measured);
  return score;
}

}  // namespace sigweave::evaluate
