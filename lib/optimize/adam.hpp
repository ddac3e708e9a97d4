#pragma once

#include "optimize/lbfgs.hpp"

namespace sigweave::optimize {

struct AdamOptions {
  std::size_t evaluations = 50;
  /// How far a coordinate moves in a step, at most and at first.
  float step = 0.12;
  /// Coordinates with a much smaller slope hardly move.
  float least_slope = 1;
  /// The columns of the tables.
  std::size_t searches = 1;
};

/// Kingma and Ba's descent, in which each coordinate follows its recent slopes over their size,
/// with a step that shrinks to nothing. Far from a minimum, where a few steep coordinates hold
/// L-BFGS to tiny steps, it gains as much in a fifth of the evaluations. `x` becomes the best
/// points seen.
void adam(const Differentiable& objective, std::span<float> x, const AdamOptions& options);

}  // namespace sigweave::optimize
