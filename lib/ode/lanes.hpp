#pragma once

#include <algorithm>

#include "base/lanes.hpp"

namespace sigweave::ode {

using sigweave::Aligned;
using sigweave::lane_multiple;
using sigweave::LaneTable;

/// Levels below this are read as this before a logarithm.
template <class T>
inline constexpr T smallest_level = static_cast<T>(sizeof(T) == sizeof(float) ? 1e-6 : 1e-30);

/// The share of its target's term that a drug leaves.
template <class T>
T left_by(T strength, T dose) {
  return std::max(1 - strength * dose, smallest_level<T>);
}

}  // namespace sigweave::ode
