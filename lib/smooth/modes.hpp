#pragma once

#include <cstddef>
#include <span>
#include <vector>

// A time course as cosines over the rank of the time.

namespace sigweave::smooth {

std::size_t mode_count(std::span<const double> times);

/// Each mode's value: straight between the sorted `times`, and level beyond them.
std::vector<double> modes_at(std::span<const double> times, double time);

}  // namespace sigweave::smooth
