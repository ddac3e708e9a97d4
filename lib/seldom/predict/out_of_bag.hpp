#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "seldom/blend.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

/// What is learned from a run's members comes from its first ones, so that it costs a bounded time.
inline constexpr std::size_t summary_members = 256;

/// Predicts each bag from the members that left it out, and learns from that how to weigh the
/// terms, how wide the bands must be, and whether the whole beats the simple baselines. A bag needs
/// two members; without any such, the members' agreement alone sets the weights. Every rank must
/// call it. The lines of a panel share their weights.
std::vector<Blend> learn_blends(std::span<const Ensemble> lines,
                                const Mapper& map = map_on_threads);
inline Blend learn_blend(const Ensemble& ensemble, const Mapper& map = map_on_threads) {
  return learn_blends({&ensemble, 1}, map).front();
}

/// The run's own, or that of its members if it has none.
inline Blend blend_of(const Ensemble& ensemble, const Mapper& map = map_on_threads) {
  return ensemble.blend ? *ensemble.blend : learn_blend(ensemble, map);
}

}  // namespace sigweave::seldom
