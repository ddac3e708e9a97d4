#include "seldom/plan.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

namespace sigweave::seldom {

bool Trial::operator<(const Trial& other) const {
  if (times != other.times) return times < other.times;
  if (schedule != other.schedule) {
    const auto key = [](const Dosing& dosing) { return std::tie(dosing.time, dosing.doses); };
    return std::ranges::lexicographical_compare(schedule, other.schedule, std::less(), key, key);
  }
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };  // of NaN too
  return std::ranges::lexicographical_compare(initial, other.initial, {}, bits, bits);
}

std::size_t Plan::rows() const {
  std::size_t count = 0;
  for (const Trial& trial : trials) count += trial.times.size();
  return count;
}

const std::vector<double>& Trial::doses_at(double time) const {
  return (std::ranges::upper_bound(schedule, time, {}, &Dosing::time) - 1)->doses;
}

Controlled with_controls(const Plan& plan,
                         const std::function<bool(const Trial&, std::size_t)>& is_dropped) {
  Controlled both{plan};
  std::map<Trial, std::size_t> first_rows;
  std::size_t rows = 0;
  for (const Trial& trial : plan.trials)
    first_rows.try_emplace(trial, std::exchange(rows, rows + trial.times.size()));
  for (const Trial& trial : plan.trials) {
    Trial control = trial;
    for (Dosing& dosing : control.schedule) {
      for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
        if (dosing.doses[t] > 0 && is_dropped(trial, t)) dosing.doses[t] = 0;
      }
    }
    const auto [known, is_new] = first_rows.try_emplace(control, rows);
    const std::size_t first = control.schedule == trial.schedule ? both.rows.size() : known->second;
    for (std::size_t i = 0; i < trial.times.size(); ++i) both.rows.push_back(first + i);
    if (!is_new) continue;
    rows += trial.times.size();
    both.plan.trials.push_back(std::move(control));
  }
  return both;
}

Controlled with_controls(const Plan& plan) {
  return with_controls(plan, [&](const Trial& trial, std::size_t treatment) {
    if (!plan.treatments[treatment].is_stimulus()) return true;
    for (const Dosing& dosing : trial.schedule) {
      for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
        if (dosing.doses[t] > 0 && !plan.treatments[t].is_stimulus()) return false;
      }
    }
    return true;
  });
}

Plan plan_of(const data::Dataset& data) {
  Plan plan{data.treatments, {}};
  for (const data::Experiment& experiment : data.experiments) {
    Trial& trial = plan.trials.emplace_back(Trial{{{0, experiment.doses}}, {}});
    for (const data::Sample& sample : experiment.samples) {
      if (trial.times.empty() || trial.times.back() != sample.time)
        trial.times.push_back(sample.time);
    }
  }
  return plan;
}

}  // namespace sigweave::seldom
