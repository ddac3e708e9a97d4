#pragma once

#include "base/matrix.hpp"
#include "seldom/observations.hpp"
#include "seldom/recipe.hpp"

namespace sigweave::seldom {

/// Signals x signals: the correlation of the column with the row one sample earlier.
Matrix lagged_correlations(const Observations& observed);

/// Adds the weak hints that rank the pairs which no member holds. `scores` is sources x signals.
void add_circumstantial_scores(Matrix& scores, const Matrix& lagged, const Recipe::Network& shares);

}  // namespace sigweave::seldom
