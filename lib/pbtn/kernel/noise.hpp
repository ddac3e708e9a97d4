#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/lanes.hpp"

// Random numbers by the vector. Every array is aligned and padded like a LaneTable's.

namespace sigweave::pbtn::kernel {

/// For u uniform on (0, 1): u, -log u, u / (1 - u), and the log of that.
enum class Law { uniform, exponential, odds, logistic };

/// The values depend on `key` alone.
void fill(Law law, std::uint64_t key, std::span<float> values);

/// Draws one row in each lane, in proportion to its weight. `picks` holds
/// uniform numbers before and row numbers after. Returns the sum over the lanes of the log of their
/// total weight, and overwrites `log_weights`.
double pick(LaneTable& log_weights, float* picks);

}  // namespace sigweave::pbtn::kernel
