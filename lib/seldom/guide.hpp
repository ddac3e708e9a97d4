#pragma once

#include <vector>

#include "base/matrix.hpp"

namespace sigweave::seldom {

/// What the other lines of a panel expect of one line, in its model units. A line that stands alone
/// has no conditions.
struct Guide {
  /// The panel's conditions x treatments, and its times after zero.
  Matrix doses;
  std::vector<double> times;
  /// A row for each condition at each time, and a column a signal: from their data, from their
  /// mechanisms by the same rule, and the variance that is left.
  Matrix data, mechanism, doubt;

  bool empty() const { return doses.rows() == 0; }
};

}  // namespace sigweave::seldom
