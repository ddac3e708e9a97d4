#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "base/matrix.hpp"
#include "ode/grid/grid.hpp"

namespace sigweave::ode {

struct GridTolerance {
  /// For the worst node's root mean square error.
  double error = 1;
  /// An interval with this many steps gets no more.
  std::size_t most_steps = 1;
  /// Nor does one in which less error than this arises.
  double negligible = 0;
};

/// Intervals x nodes: the mean square difference from CVODE at the end of each interval.
using GridErrors = std::function<Matrix(const std::vector<Interval>&)>;

/// Halves the steps of the intervals in which the errors arise, until they are within the
/// tolerance or no interval can help.
void refine(std::vector<Interval>& intervals, const GridErrors& squared_errors,
            GridTolerance tolerance);

}  // namespace sigweave::ode
