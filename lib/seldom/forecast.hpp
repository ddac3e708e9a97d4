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
  /// The members that CVODE failed on somewhere. Each is left out from there on.
  std::size_t failures = 0;
};

enum class Estimate {
  /// The `Blend` of the members and the data, with bands for a new reading. The paper protocol's
  /// is `raw`.
  best,
  /// The plain median of the members, with their quantiles as bands.
  raw,
};

/// Throws InputError when the plan has a treatment that the ensemble cannot model.
Forecast forecast(const Ensemble& ensemble, const Plan& plan, Estimate estimate = Estimate::best,
                  const Mapper& map = map_on_threads, const ode::SolverOptions& solver = precise);

struct BothEstimates {
  Matrix best, raw;
};
/// At the rows of the observations, from one simulation of each member.
BothEstimates estimate_training(const Ensemble& ensemble, const Mapper& map);

/// Of each row against its control: in log2 on a log scale, and otherwise in the data's
/// units. The bands are for the true change.
Forecast forecast_changes(const Ensemble& ensemble, const Controlled& controlled,
                          Estimate estimate = Estimate::best, const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
