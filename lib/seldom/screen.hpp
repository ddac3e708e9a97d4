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

struct Candidate {
  /// One of the data's treatments, or a new inhibitor, whose full dose is 1.
  data::Treatment drug;
  double dose = 1;

  bool operator==(const Candidate&) const = default;
};

struct Screen {
  std::vector<Readout> readouts;
  std::vector<Candidate> candidates;
  /// What the candidates are added to: doses of the training treatments.
  std::vector<std::vector<double>> conditions;
  /// Sorted.
  std::vector<double> times;
  bool pairs = true;
  /// Also tries each pair in sequence, in both orders, with the second added at this time.
  std::optional<double> delay;
  /// How many regimens count as the best, for `Hit::chance`.
  std::size_t best = 5;
};

/// With a 90% interval.
struct Spread {
  double estimate = 0;
  double lower = 0;
  double upper = 0;
};

struct Hit {
  /// Places among the candidates. A single one is `first`, or `second` if it is delayed.
  std::optional<std::size_t> first;
  std::optional<std::size_t> second;
  bool delayed = false;
  /// One a readout: what `forecast_changes` gives, averaged over conditions and times.
  std::vector<double> changes;
  /// Their mean in the wanted direction: in log2 on a log scale, and otherwise as a share of the
  /// readout's modelled range.
  Spread effect;
  /// For a pair, its effect less the sum of its two singles', and less the better one's.
  Spread excess;
  double gain = 0;
  /// That its true effect is among the `Screen::best` largest.
  double chance = 0;
};

/// The first hits' figures are CVODE's; the others' may come from an `ode::Sketch`.
inline constexpr std::size_t confirmed_hits = 10;

/// Every candidate and pair of candidates, the largest effect first. Every rank must call it.
std::vector<Hit> run_screen(const Ensemble& ensemble, const Screen& screen,
                            const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
