#pragma once

#include <algorithm>
#include <vector>

namespace sigweave::ode {

/// The inputs and drug doses, each in [0, 1], that hold from `start` until the next phase.
struct Phase {
  double start = 0;
  std::vector<double> inputs;
  std::vector<double> doses;
  /// An input's age counts from its onset, and is 0 before. Empty if all are at time zero.
  std::vector<double> onsets = {};
};

/// One experiment to simulate.
struct Course {
  /// A value a node at the first phase's start; NaN, or none at all, takes the node's own.
  std::vector<double> initial;
  /// At least one, sorted by start.
  std::vector<Phase> phases;
  /// Sorted, and not before the first phase.
  std::vector<double> times;

  const Phase& phase_at(double time) const {
    return *(std::ranges::upper_bound(phases.begin() + 1, phases.end(), time, {}, &Phase::start) -
             1);
  }
};

}  // namespace sigweave::ode
