#include "seldom/predict/exposure.hpp"

#include <algorithm>
#include <cmath>

namespace sigweave::seldom {

Exposure exposure_of(const Plan& plan, const Trial& trial, double time, double pre_incubation) {
  const std::vector<Dosing>& schedule = trial.schedule;
  Exposure exposure{schedule.front().doses, std::vector<double>(plan.treatments.size())};
  if (schedule.size() == 1 && schedule.front().time == 0) return exposure;
  for (std::size_t t = 0; t < plan.treatments.size(); ++t) {
    const double onset = plan.treatments[t].is_stimulus() ? 0 : -pre_incubation;
    // The integral of a function of the dose. A schedule that starts at zero is pre-incubated.
    const auto integral = [&](double from, double to, const auto& of) {
      double sum = 0;
      for (std::size_t i = 0; i < schedule.size(); ++i) {
        const double start = i == 0 && schedule[i].time == 0 ? onset : schedule[i].time;
        const double end = i + 1 < schedule.size() ? schedule[i + 1].time : to;
        sum += of(schedule[i].doses[t]) * std::max(std::min(end, to) - std::max(start, from), 0.0);
      }
      return sum;
    };
    const auto itself = [](double dose) { return dose; };
    const double first = std::min(schedule.front().time, onset);
    double& dose = exposure.doses[t];
    dose = time > onset ? integral(onset, time, itself) / (time - onset) : trial.doses_at(time)[t];
    const double gap = integral(first, onset, itself) +
                       integral(onset, time, [&](double given) { return std::abs(given - dose); });
    exposure.gaps[t] = gap > 0 ? gap / (time - first) : 0;
  }
  return exposure;
}

}  // namespace sigweave::seldom
