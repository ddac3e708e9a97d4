#pragma once

#include <array>
#include <cstddef>

#include "base/matrix.hpp"
#include "base/statistics.hpp"
#include "seldom/guide.hpp"

namespace sigweave::seldom {

inline constexpr std::array<double, 3> band_coverages{0.2, 0.6, 0.95};

/// How well members predicted what they were not trained on, in the units of the link.
struct SelfCheck {
  std::size_t readings = 0;
  double rmse = missing;
  /// The members' mean alone, and the three simple baselines.
  double mechanism_rmse = missing;
  double plain_mean_rmse = missing;
  double control_rmse = missing;
  double additive_rmse = missing;

  double best_baseline_rmse() const {
    return std::fmin(std::fmin(plain_mean_rmse, control_rmse), additive_rmse);
  }
  const char* best_baseline() const {
    const double best = best_baseline_rmse();
    return best == additive_rmse     ? "adding effects up"
           : best == plain_mean_rmse ? "the plain mean"
                                     : "the control";
  }
};

/// With m the members' trimmed mean, y the data, and S the `Smoother`, the prediction is
///   S(y) + innovation (m - S(m)) + pull (m - S(y)).
/// The first weight adds what the mechanism knows beyond smoothness, and the second trusts it
/// against the data, unless they clearly contradict it. To that, drugs that were never tried add
///   effect (their mean effect in the members) + borrowed (the effects of like drugs in the data).
struct BlendWeights {
  double innovation = 0;
  double pull = 0;
  double effect = 1;
  double borrowed = 0;
  /// Of the bands, in standard deviations; at first the normal's.
  std::array<double, band_coverages.size()> half_widths{0.253347, 0.841621, 1.959964};
};

/// What a run learns from its finished members.
struct Blend {
  BlendWeights weights;
  /// m at the rows of the observations.
  Matrix mechanism;
  /// For folds of the experiments, and for whole drugs.
  SelfCheck on_experiments, on_drugs;
  /// In a line of a panel, S smooths what its guide leaves, and adds the guide again.
  Guide guide = {};
};

}  // namespace sigweave::seldom
