#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "pbtn/kernel/fixed.hpp"
#include "pbtn/kernel/focus.hpp"
#include "pbtn/lanes.hpp"

namespace sigweave::pbtn {

/// The sums of a target's positive and of its negative weights: its drive never leaves this range.
struct Reach {
  float up = 0, down = 0;

  static Reach of(const Layout& layout, const Parameters& parameters, std::size_t target);

  void replace(float old, float weight) {
    up += (weight + std::abs(weight) - old - std::abs(old)) / 2;
    down += (std::abs(weight) - weight - std::abs(old) + old) / 2;
  }
  /// Whether all its odds fit a float.
  bool fits(float gamma) const { return gamma * std::max(up, down) < kernel::largest_logit; }
};

/// Moves one target's row with its own path summed out, and then draws that path again.
class Collapse {
 public:
  Collapse(const Lanes& lanes, LaneTable& path);

  /// Call it whenever the path or the weights have changed by other means.
  void reset() { odds_known_ = false; }
  /// For each layer and target, the odds against its state given the layer before.
  const LaneTable& odds_against(const Parameters& parameters);

  void focus(const Parameters& parameters, float trust, std::size_t target);
  /// The log likelihood ratio of changes to the target's row.
  double propose(const Parameters& parameters, std::span<const Change> changes);
  /// Keeps the last proposal. The caller changes the parameters.
  void accept() { std::swap(row_, trial_); }
  void release(Random& random);

 private:
  /// The target's parameters, as the kernel takes them.
  struct Row {
    kernel::Drive drive;
    Reach reach;
    double log_likelihood = 0;
  };

  void find_odds(const Parameters& parameters);
  /// What a weight's rising from `old` multiplies the odds by.
  float factor_of(float weight, float old = 0) const {
    return std::exp(kernel::from_fixed(lanes_.fixed_weight(weight) - lanes_.fixed_weight(old)));
  }

  const Lanes& lanes_;
  LaneTable& path_;

  /// Whether `focus_`, `readings_` and `against_` fit the path.
  bool odds_known_ = false;
  kernel::Focus focus_;
  Parameters rounded_;
  LayerReadings readings_;
  LaneTable against_, evidence_;
  std::vector<std::array<float, 2>> outgoing_;

  /// `drives_` holds the odds of both.
  Row row_, trial_;
  LaneTable drives_;
  std::vector<kernel::Shift> shifts_;
};

}  // namespace sigweave::pbtn
