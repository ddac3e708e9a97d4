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

std::vector<float> ages_of(const Grid& grid) {
  std::vector<float> ages;
  float time = grid.start;
  for (const auto [step, steps] : grid.intervals) {
    for (std::size_t k = 0; k < steps; ++k) ages.push_back(std::max(time += step, 0.F));
  }
  return ages;
}

float log_level(double level) {
  return std::log2(std::max(static_cast<float>(level), smallest_level<float>));
}

}  // namespace sigweave::ode
