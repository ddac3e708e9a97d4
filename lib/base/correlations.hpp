#pragma once

#include "base/matrix.hpp"

namespace sigweave {

/// `correlation` of each column of `x` with each column of `y`, by one matrix product.
Matrix correlations(const Matrix& x, const Matrix& y);

/// The same among the columns of `samples`: exactly symmetric, with zeros on the diagonal.
Matrix correlations(const Matrix& samples);

}  // namespace sigweave
