#include "seldom/extrapolation.hpp"

#include <algorithm>
#include <set>

#include "data/treatments.hpp"
#include "seldom/predict/exposure.hpp"

namespace sigweave::seldom {

std::vector<Extrapolation> extrapolations(const data::Dataset& data, const Plan& plan,
                                          double pre_incubation) {
  std::vector<std::vector<double>> tried(plan.treatments.size());
  for (std::size_t t = 0; t < tried.size(); ++t) tried[t] = data::applied_doses(data, t);
  const auto combination_of = [&](const std::vector<double>& doses) {
    std::vector<std::size_t> given;
    for (std::size_t t = 0; t < doses.size(); ++t) {
      if (doses[t] > 0 && !tried[t].empty()) given.push_back(t);
    }
    return given;
  };
  std::set<std::vector<std::size_t>> combinations;
  for (const data::Experiment& experiment : data.experiments)
    combinations.insert(combination_of(experiment.doses));
  const std::vector<double> times = data.times();
  const bool is_steady = std::ranges::count_if(times, [](double time) { return time > 0; }) == 1;

  std::vector<Extrapolation> rows;
  for (const Trial& trial : plan.trials) {
    for (const double time : trial.times) {
      const auto [doses, gaps] = exposure_of(plan, trial, time, pre_incubation);
      Extrapolation row{.new_combination = !combinations.contains(combination_of(doses)),
                        .time = time > times.back() || time < times.front() ||
                                (is_steady && time > 0 && time < times.back())};
      for (std::size_t t = 0; t < doses.size(); ++t) {
        constexpr double rounding = 1e-9;
        row.new_combination |= gaps[t] > rounding * doses[t];
        if (doses[t] == 0) continue;
        row.new_drug |= tried[t].empty();
        row.dose |= tried[t].empty() ? doses[t] > 1 + rounding
                                     : doses[t] < tried[t].front() * (1 - rounding) ||
                                           doses[t] > tried[t].back() * (1 + rounding);
      }
      rows.push_back(row);
    }
  }
  return rows;
}

}  // namespace sigweave::seldom
