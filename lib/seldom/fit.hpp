#pragma once

#include <vector>

#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

/// How close some values come to the training readings that count.
struct Fit {
  /// Eq 10, in the data's units.
  double rmse = 0;
  /// The share of each signal's variance after time zero that they explain, on the model's scale.
  std::vector<double> explained;
};

struct Fits {
  /// Of what `forecast` gives, and of the plain median of the members.
  Fit prediction, mechanism;
  /// What a perfect model would explain, given the noise.
  std::vector<double> attainable;

  /// The median signal's explained share, over what its noise allows: that of the prediction, but
  /// at most 0.2 more than the mechanism's.
  double adequacy() const;
};

/// From the first `summary_members`. Every rank must call it; the answer is the root's.
Fits measure_fits(const Ensemble& ensemble, const Mapper& map = map_on_threads);

/// That of the mechanism.
double training_rmse(const Ensemble& ensemble, const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
