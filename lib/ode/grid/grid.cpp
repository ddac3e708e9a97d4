#include "ode/grid/grid.hpp"

#include <algorithm>
#include <cmath>

namespace sigweave::ode {

std::vector<Interval> intervals_between(const std::vector<double>& times, std::size_t steps) {
  std::vector<Interval> intervals(1);
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double length = times[i] - times[i - 1];
    intervals.push_back(
        {static_cast<float>(length / static_cast<double>(steps)), length > 0 ? steps : 1});
  }
  return intervals;
}

float log_level(double level) {
  return std::log2(std::max(static_cast<float>(level), smallest_level<float>));
}

}  // namespace sigweave::ode
