#pragma once

#include "base/lanes.hpp"
#include "base/matrix.hpp"

namespace sigweave::pbtn::kernel {

/// to[y] = sum over x of transitions(y, x) from[x], for one row of lanes a state. Vectors of spare
/// lanes alone are skipped.
void propagate(const Array2<float>& transitions, const LaneTable& from, LaneTable& to,
               std::size_t used_lanes);

}  // namespace sigweave::pbtn::kernel
