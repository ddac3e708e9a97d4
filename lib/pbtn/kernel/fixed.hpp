#pragma once

#include <algorithm>
#include <cstdint>

// Logits in fixed point. The path likelihood rounds each weight's logit to this grid, so that sums
// are exact, and a vector holds twice the series.

namespace sigweave::pbtn::kernel {

/// Logits are cut off here, since odds beyond e^88 do not fit a float.
inline constexpr float largest_logit = 80;

using Fixed = std::int16_t;
inline constexpr float fixed_unit = 256;

inline Fixed to_fixed(float logit) {
  // The last bit of a sum with this is worth 1.
  constexpr float rounder = 0x1.8p23F;
  const float scaled = std::min(std::max(logit, -largest_logit), largest_logit) * fixed_unit;
  return static_cast<Fixed>(scaled + rounder - rounder);
}

inline float from_fixed(int logit) { return static_cast<float>(logit) * (1 / fixed_unit); }

}  // namespace sigweave::pbtn::kernel
