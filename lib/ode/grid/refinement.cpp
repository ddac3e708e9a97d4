#include "ode/grid/refinement.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

namespace sigweave::ode {
namespace {

double worst_node(const Matrix& squared_errors) {
  double worst = 0;
  for (std::size_t i = 0; i < squared_errors.columns(); ++i)
    worst = std::max(worst, mean(squared_errors.column(i)));
  return std::sqrt(worst);
}

/// Where the errors arise, rather than where they are carried to. False if those intervals are as
/// fine as they may be.
bool halve_worst_steps(std::vector<Interval>& intervals, const Matrix& squared_errors,
                       GridTolerance tolerance) {
  constexpr double carried_over = 0.7;
  constexpr double near_worst = 0.4;
  std::vector<double> arising(intervals.size());
  for (std::size_t k = 1; k < intervals.size(); ++k) {
    if (intervals[k].step == 0 || intervals[k].steps >= tolerance.most_steps) continue;
    for (std::size_t i = 0; i < squared_errors.columns(); ++i) {
      arising[k] = std::max(arising[k], std::sqrt(squared_errors(k, i)) -
                                            carried_over * std::sqrt(squared_errors(k - 1, i)));
    }
  }
  const double worst = std::ranges::max(arising);
  if (worst <= tolerance.negligible) return false;
  for (std::size_t k = 0; k < intervals.size(); ++k) {
    if (arising[k] >= near_worst * worst)
      intervals[k] = {intervals[k].step / 2, intervals[k].steps * 2};
  }
  return true;
}

}  // namespace

void refine(std::vector<Interval>& intervals, const GridErrors& squared_errors,
            GridTolerance tolerance) {
  // A grid that must change gets this much closer, which leaves room for the next fit.
  constexpr double headroom = 0.8;
  for (double aim = tolerance.error;; aim = headroom * tolerance.error) {
    const Matrix errors = squared_errors(intervals);
    if (worst_node(errors) < aim || !halve_worst_steps(intervals, errors, tolerance)) return;
  }
}

}  // namespace sigweave::ode
