#pragma once

#include <cstddef>
#include <vector>

#include "ode/lanes.hpp"

// The fixed grid on which models are searched, in single precision. Eq 4 is linear in x for a
// given B, so a step of length h is the exponential trapezoid rule. With z = h / tau,
// decay = exp(-z), lag = (1 - decay) / z, lead = decay (1 - lag), and the gap x - B:
//   B'   = B(B + decay gap + lead trend)      trend: B's last change, scaled to this step
//   gap' = decay gap - lag (B' - B)
// It is of second order, evaluates B once a step, and is stable for any tau.

namespace sigweave::ode {

/// Equal steps that end at a row of `Readings`. A step of length zero evaluates B afresh: the
/// first interval is one, and one follows every jump in the inputs.
struct Interval {
  float step = 0;
  std::size_t steps = 1;

  bool operator==(const Interval&) const = default;
};

/// Experiments on a common time grid.
struct Grid {
  std::size_t experiments = 0;
  std::vector<Interval> intervals;
  /// Steps x inputs: `log_level` of each input at the end of each step.
  LaneTable log_inputs;
  /// 1 x drugs.
  LaneTable doses;
  /// When the first step is. Every input's onset is at time zero.
  float start = 0;
};

/// What models are fitted to, a column a node.
struct Readings {
  /// One row; NaN takes the node's own initial value.
  LaneTable initial;
  /// A row an interval. Both are zero where nothing was measured.
  LaneTable values;
  LaneTable weights;
};

/// Steps of equal length, `steps` of them between each time and the next.
std::vector<Interval> intervals_between(const std::vector<double>& times, std::size_t steps);

/// The inputs' age at the end of each step.
std::vector<float> ages_of(const Grid& grid);

/// In base 2.
float log_level(double level);

}  // namespace sigweave::ode
