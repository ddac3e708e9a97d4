#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"

namespace sigweave {

/// The rows as the leaves of their average-linkage tree, so that like rows stand together. A
/// distance is the root mean square over the columns that both rows have.
std::vector<std::size_t> clustered_order(const Matrix& rows);

}  // namespace sigweave
