#include "smooth/modes.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

namespace sigweave::smooth {

std::size_t mode_count(std::span<const double> times) {
  constexpr std::size_t most_modes = 16;
  return std::min(times.size(), most_modes);
}

std::vector<double> modes_at(std::span<const double> times, double time) {
  assert(!times.empty() && std::ranges::is_sorted(times));
  time = std::clamp(time, times.front(), times.back());
  const std::size_t after = std::ranges::lower_bound(times, time) - times.begin();
  const double back = after > 0 ? (times[after] - time) / (times[after] - times[after - 1]) : 0;
  const auto count = static_cast<double>(times.size());
  std::vector<double> shares(mode_count(times));
  for (std::size_t m = 0; m < shares.size(); ++m) {
    const double frequency = std::numbers::pi * m / count;
    shares[m] =
        std::sqrt((m > 0 ? 2 : 1) / count) *
        std::lerp(std::cos(frequency * (after + 0.5)), std::cos(frequency * (after - 0.5)), back);
  }
  return shares;
}

}  // namespace sigweave::smooth
