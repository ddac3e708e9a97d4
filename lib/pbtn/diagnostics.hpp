#pragma once

#include <span>

#include "base/matrix.hpp"

// Each takes one parameter's trace, with a row a chain, and gives NaN for a parameter that never
// varies or a trace of under four draws. R-hat is infinite where chains differ but none moves.

namespace sigweave::pbtn {

/// Brooks and Gelman's (1998) corrected potential scale reduction, the square root of their R.
double brooks_gelman(const Matrix& trace);

/// Their multivariate factor, on the same scale. Without the correction, it bounds the factor of
/// every linear combination of the parameters.
double multivariate_brooks_gelman(std::span<const Matrix> traces);

/// Gelman and Rubin's factor over half chains. It needs no sorting, so it serves as a first look.
double split_rhat(const Matrix& trace);

struct Mixing {
  /// The larger of the rank-normalised split R-hat of the values and of their distances from the
  /// median (Vehtari, Gelman, Simpson, Carpenter and Buerkner 2021).
  double rhat;
  /// Their bulk effective sample size, over all chains.
  double effective_samples;
};

Mixing mixing(const Matrix& trace);

}  // namespace sigweave::pbtn
