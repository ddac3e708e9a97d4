#pragma once

#include <array>
#include <cstddef>

#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

struct Band {
  double coverage = 0;
  Matrix lower;
  Matrix upper;
};

/// In the data's units.
struct Forecast {
  Matrix estimate;
  /// The 20, 60 and 95% bands.
  std::array<Band, 3> bands;
};

enum class Estimate {
  /// The members' trimmed mean, corrected by its training residuals, with bands for a new
  /// measurement.
  /// The paper protocol's is `raw`.
  best,
  /// The plain median of the members, with their quantiles as bands.
  raw,
};

/// Five digits of a prediction stay right, even through a log scale.
inline constexpr ode::SolverOptions precise{1e-7};
/// Enough for a residual or a plot.
inline constexpr ode::SolverOptions rough{1e-4};

/// Throws InputError when the plan has a treatment that the ensemble cannot model.
Forecast forecast(const Ensemble& ensemble, const Plan& plan, Estimate estimate = Estimate::best,
                  const Mapper& map = map_on_threads, const ode::SolverOptions& solver = precise);

/// The stored training error is that of a run's first members, so that it costs a bounded time.
inline constexpr std::size_t summary_members = 256;

/// Eq 10 for the plain median of the first `summary_members`, in the data's units.
double training_rmse(const Ensemble& ensemble, const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
