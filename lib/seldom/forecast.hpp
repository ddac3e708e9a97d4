#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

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

/// Simulates a plan once, for several forecasts of its first rows. `ensemble` must outlive this.
class Forecaster {
 public:
  /// Throws InputError when the plan has a treatment that the ensemble cannot model.
  Forecaster(const Ensemble& ensemble, const Plan& plan, Estimate estimate, const Mapper& map,
             const ode::SolverOptions& solver = precise);
  ~Forecaster();

  Forecast readings(std::size_t rows) const;
  /// As by `Estimate::raw`, for a plan that has no untried drug.
  Forecast members_readings(std::size_t rows) const;
  /// Of each row against the row that is its control: in log2 on a log scale, and otherwise in the
  /// data's units. The bands are for the true change.
  Forecast changes(std::span<const std::size_t> controls) const;

 private:
  struct Blended;

  const Ensemble& ensemble_;
  /// One of the two.
  std::unique_ptr<const Trajectories> raw_;
  std::unique_ptr<const Blended> blended_;
};

inline Forecast forecast(const Ensemble& ensemble, const Plan& plan,
                         Estimate estimate = Estimate::best, const Mapper& map = map_on_threads,
                         const ode::SolverOptions& solver = precise) {
  return Forecaster(ensemble, plan, estimate, map, solver).readings(plan.rows());
}

inline Forecast forecast_changes(const Ensemble& ensemble, const Controlled& controlled,
                                 Estimate estimate = Estimate::best,
                                 const Mapper& map = map_on_threads) {
  return Forecaster(ensemble, controlled.plan, estimate, map).changes(controlled.rows);
}

}  // namespace sigweave::seldom
