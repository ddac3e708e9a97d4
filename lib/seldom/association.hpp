#pragma once

#include "base/matrix.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {

/// Signals x signals: the correlation of the column with the row one sample earlier.
Matrix lagged_correlations(const Observations& observed);

/// Members keep the few edges that fit best, so most pairs tie at zero. This ranks them by weaker
/// hints: the reverse edge, a path through one other signal, and the squared lagged correlation.
/// `scores` is sources x signals.
void add_circumstantial_scores(Matrix& scores, const Matrix& lagged);

}  // namespace sigweave::seldom
