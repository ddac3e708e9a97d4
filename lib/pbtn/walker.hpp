#pragma once

#include <span>

#include "base/random.hpp"
#include "pbtn/lanes.hpp"

namespace sigweave::pbtn {

/// Simulates forwards with fresh noise, and keeps only the latest layer.
class Walker {
 public:
  explicit Walker(const Lanes& lanes)
      : states_(lanes.states(1)), next_(states_), noise_(lanes.by_target(1)) {}

  /// The next step gives the first layer.
  void restart() { started_ = false; }
  void step(const kernel::Dynamics& dynamics, const float* readings, Random& random,
            float* log_weights = nullptr);
  /// Each lane takes the states of another.
  void resample(std::span<const std::size_t> parents);

  const float* states(std::size_t node) const { return states_(0, node); }

 private:
  LaneTable states_, next_, noise_;
  bool started_ = false;
};

}  // namespace sigweave::pbtn
