#include "seldom/contrasts.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

Plan with_times(Plan plan, std::span<const double> between) {
  for (Trial& trial : plan.trials) {
    std::set<double> times(trial.times.begin(), trial.times.end());
    for (const double time : between) {
      if (time < trial.times.back()) times.insert(time);
    }
    trial.times.assign(times.begin(), times.end());
  }
  return plan;
}

bool has_drugs(const Plan& plan, const Trial& trial) {
  return std::ranges::any_of(trial.schedule, [&](const Dosing& dosing) {
    for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
      if (dosing.doses[t] > 0 && !plan.treatments[t].is_stimulus()) return true;
    }
    return false;
  });
}

/// What untreated cells do over time is a guess unless they were measured.
Controlled with_known_controls(const Plan& plan, const data::Dataset& data) {
  if (control_of(data)) return with_controls(plan);
  return with_controls(
      plan, [&](const Trial&, std::size_t t) { return !plan.treatments[t].is_stimulus(); });
}

}  // namespace

Contrasts::Contrasts(const Ensemble& ensemble, Plan plan, std::span<const double> between)
    : ensemble_(ensemble),
      plan_(std::move(plan)),
      controlled_(with_known_controls(with_times(plan_, between), ensemble.data)),
      first_rows_{0},
      forecast_(
          seldom::forecast(ensemble, controlled_.plan, Estimate::best, map_on_threads, rough)) {
  for (const Trial& trial : controlled_.plan.trials)
    first_rows_.push_back(first_rows_.back() + trial.times.size());
}

std::size_t Contrasts::control_of(std::size_t trial) const {
  return std::ranges::lower_bound(first_rows_, controlled_.rows[first_rows_[trial]]) -
         first_rows_.begin();
}

std::vector<double> Contrasts::course(const Matrix& values, std::size_t trial,
                                      std::size_t signal) const {
  std::vector<double> ys(first_rows_[trial + 1] - first_rows_[trial]);
  for (std::size_t i = 0; i < ys.size(); ++i) ys[i] = values(first_rows_[trial] + i, signal);
  return ys;
}

std::optional<Response> Contrasts::largest_response(std::size_t signal, Cause cause) const {
  const Scale& scale = ensemble_.frame.scales[signal];
  std::optional<Response> largest;
  for (std::size_t t = 0; t < plan_.trials.size() && !scale.is_constant(); ++t) {
    if (has_drugs(plan_, plan_.trials[t]) != (cause == Cause::drugs)) continue;
    if (std::ranges::count(plan_.trials[t].schedule.back().doses, 0.0) ==
            std::ssize(plan_.treatments) &&
        cause == Cause::stimuli)
      continue;
    const std::vector<double>& times = trial(t).times;
    for (const double time : plan_.trials[t].times) {
      const std::size_t row = first_rows_[t] + (std::ranges::find(times, time) - times.begin());
      const double treated = forecast_.estimate(row, signal);
      const bool from_start = controlled_.rows[row] == row;
      const double control =
          forecast_.estimate(from_start ? first_rows_[t] : controlled_.rows[row], signal);
      const double size = std::abs(scale.to_model(treated) - scale.to_model(control));
      if (size > (largest ? largest->size : 0)) largest = {t, time, treated, control, size};
    }
  }
  return largest;
}

}  // namespace sigweave::seldom
