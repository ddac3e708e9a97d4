#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "seldom/forecast.hpp"

namespace sigweave::seldom {

/// Where a trial departs furthest from its control.
struct Response {
  std::size_t trial = 0;
  double time = 0;
  /// In the data's units.
  double treated = 0, control = 0;
  /// The gap, as a share of the signal's range.
  double size = 0;
};

/// A plan's predicted courses beside those of their controls, exact enough for a plot.
class Contrasts {
 public:
  /// The courses also pass through the times `between`. `ensemble` must outlive this.
  Contrasts(const Ensemble& ensemble, Plan plan, std::span<const double> between);

  const Plan& plan() const { return plan_; }
  const Forecast& forecast() const { return forecast_; }
  /// A trial with the times of its course. The controls that the plan lacks follow its own trials.
  const Trial& trial(std::size_t trial) const { return controlled_.plan.trials[trial]; }
  /// By `with_controls`, but a trial without drugs is its own if untreated cells were not measured.
  std::size_t control_of(std::size_t trial) const;
  /// From a table of `forecast()`.
  std::vector<double> course(const Matrix& values, std::size_t trial, std::size_t signal) const;

  enum class Cause { stimuli, drugs };
  /// At the plan's own times, among the trials with drugs, or those with only stimuli. One that
  /// is its own control is compared with its start.
  std::optional<Response> largest_response(std::size_t signal, Cause cause) const;

 private:
  const Ensemble& ensemble_;
  Plan plan_;
  Controlled controlled_;
  std::vector<std::size_t> first_rows_;
  Forecast forecast_;
};

}  // namespace sigweave::seldom
