#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

struct Readout {
  std::size_t signal = 0;
  /// +1 to raise it, -1 to lower it.
  int direction = -1;
};

struct Screen {
  std::vector<Readout> readouts;
  /// The states to inhibit.
  std::vector<std::size_t> targets;
  /// What the inhibitors are added to: doses of the training treatments.
  std::vector<std::vector<double>> conditions;
  /// Sorted.
  std::vector<double> times;
  bool pairs = true;
  /// Also tries each pair in sequence, in both orders, with the second added at this time.
  std::optional<double> delay;
};

/// What `forecast_changes` gives, and the central 90% of the members about it.
struct Spread {
  double estimate = 0;
  double lower = 0;
  double upper = 0;
};

struct Hit {
  /// States. A single inhibitor is `first`, or `second` if it is delayed.
  std::optional<std::size_t> first;
  std::optional<std::size_t> second;
  bool delayed = false;
  /// The change in the wanted direction, averaged over readouts, conditions and times: in log2 on a
  /// log scale, and otherwise as a share of the readout's modelled range.
  Spread effect;
  /// For a pair, its effect less the sum of its two singles', and less the better one's.
  Spread excess;
  double gain = 0;
};

/// The first hits' figures are CVODE's; the others' may come from an `ode::Sketch`.
inline constexpr std::size_t confirmed_hits = 10;

/// Every single and paired inhibition, the largest effect first.
std::vector<Hit> run_screen(const Ensemble& ensemble, const Screen& screen,
                            const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
