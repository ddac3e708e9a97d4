#pragma once

#include <array>
#include <cstddef>

#include "pbtn/kernel/fixed.hpp"

// Eq 1 by table look-up, for series that lie in the SIMD lanes. Nodes go in trios. One value holds
// a trio's states, as the place of their summed weights in a table of eight. So a byte shuffle and
// an addition do the work of three edges in 16 series.
//
// A layer of states has a row of lanes a trio. A layer of thresholds has a row a target, which is
// on where its logit is over its threshold.

namespace sigweave::pbtn::kernel {

inline constexpr std::size_t trio = 3;
constexpr std::size_t trios_of(std::size_t nodes) { return (nodes + trio - 1) / trio; }

/// What a trio adds to one target's logit. Bit k of the place is the state of the trio's node k.
struct alignas(16) Sums : std::array<Fixed, 1 << trio> {};

/// A trio's states are the places of a sum's two bytes: these with all off, and what a node adds.
inline constexpr Fixed all_off = 0x0100;
constexpr Fixed mark_of(std::size_t node) { return 0x0202 << node % trio; }

/// The steps that lead up to one time's readings.
struct Passage {
  std::size_t targets = 0, trios = 0;
  /// With the spare ones, and without.
  std::size_t lanes = 0, used_lanes = 0;
  /// Targets x trios.
  const Sums* sums = nullptr;
  /// The states with every target off.
  const Fixed* idle = nullptr;
  /// A layer before the first step, and one a step.
  Fixed* states = nullptr;
  /// A layer a step, from the last step back.
  const Fixed* thresholds = nullptr;
  std::size_t steps = 0;
  const float* readings = nullptr;
  float trust = 1;
};

/// Sets the states, the last step's logits and each lane's log likelihood of the readings given
/// those logits. Returns the sum over the lanes.
double pass(const Passage& passage, Fixed* logits, float* log_weights);

/// One layer, as rows of lanes a target.
struct Guide {
  std::size_t targets = 0, lanes = 0, used_lanes = 0;
  const float* held = nullptr;
  /// Null at a step that nobody saw.
  const float* readings = nullptr;
  float trust = 1;
  /// If given, the states that the thresholds must lead to, and the odds against those.
  const float *states = nullptr, *against = nullptr;
};

/// Turns uniform numbers into thresholds, so that a state follows its logit and its reading.
void find_thresholds(const Guide& guide, const float* uniforms, Fixed* thresholds);

}  // namespace sigweave::pbtn::kernel
