#include "workflows/prediction_request.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/reshape.hpp"

namespace sigweave::workflows {
namespace {

/// Those that have a value.
data::Baselines baselines_of(const data::Design& design) {
  data::Baselines baselines;
  for (const data::DesignRow& row : design.rows) {
    if (row.time == 0 && !std::ranges::all_of(row.values, is_missing))
      baselines[row.doses].push_back({0, row.values});
  }
  if (baselines.empty())
    throw InputError("--use-initial needs DV: values at time zero in the design");
  return baselines;
}

std::vector<double> measured_start(const data::Design& design, const data::Baselines& baselines,
                                   const std::vector<double>& doses) {
  const auto baseline = find_baseline(baselines, doses, design.treatments).second;
  if (baseline == baselines.end()) {
    throw InputError("--use-initial: the design has no time zero for {}, nor an untreated one",
                     data::condition_name(design.treatments, doses));
  }
  std::vector<double> means(design.signals.size()), values(baseline->second.size());
  for (std::size_t s = 0; s < means.size(); ++s) {
    std::ranges::transform(baseline->second, values.begin(),
                           [&](const data::Sample& sample) { return sample.values[s]; });
    means[s] = mean(values);
  }
  return means;
}

}  // namespace

PredictionRequest request_for(data::Design design, bool use_initial) {
  std::map<std::vector<double>, std::map<double, std::size_t>> rows;  // by doses, then time
  for (const data::DesignRow& row : design.rows) rows[row.doses][row.time];
  PredictionRequest request{{}, {design.treatments, {}}, {}};
  const data::Baselines baselines = use_initial ? baselines_of(design) : data::Baselines();
  std::size_t next = 0;
  for (auto& [doses, by_time] : rows) {
    seldom::Trial& trial = request.plan.trials.emplace_back(seldom::Trial{{{0, doses}}, {}});
    if (use_initial) trial.initial = measured_start(design, baselines, doses);
    for (auto& [time, row] : by_time) {
      trial.times.push_back(time);
      row = next++;
    }
  }
  for (const data::DesignRow& row : design.rows)
    request.plan_row.push_back(rows[row.doses][row.time]);
  request.design = std::move(design);
  return request;
}

PredictionRequest request_for(const data::Schedules& schedules, const std::vector<double>& times,
                              const data::Dataset& training, double pre_incubation) {
  PredictionRequest request{
      {training.cell_line, schedules.treatments, training.signals}, {schedules.treatments, {}}, {}};
  data::Design& design = request.design;
  design.text.header = {"ID:schedule"};
  for (const data::Treatment& treatment : design.treatments)
    design.text.header.push_back(data::heading_of(treatment));
  design.text.header.emplace_back("DA:ALL");

  for (const data::Schedule& course : schedules.courses) {
    const double start =
        std::min(course.changes.empty() ? 0 : course.changes.front().time, -pre_incubation);
    seldom::Trial trial{{{start, std::vector<double>(design.treatments.size())}}, times};
    for (const auto& [time, doses] : course.changes) {
      if (time == trial.schedule.back().time) trial.schedule.back().doses = doses;
      if (doses != trial.schedule.back().doses) trial.schedule.push_back({time, doses});
    }
    for (const double time : times) {
      const std::vector<double>& doses = trial.doses_at(time);
      std::vector<std::string> cells{course.name};
      for (const double dose : doses) cells.push_back(fmt::format("{}", dose));
      cells.push_back(fmt::format("{}", time));
      design.text.lines.push_back({std::move(cells), design.rows.size()});
      request.plan_row.push_back(design.rows.size());
      design.rows.push_back({doses, time});
    }
    request.plan.trials.push_back(std::move(trial));
  }
  return request;
}

void flag_extrapolation(Log& log, const seldom::Plan& plan, const data::Dataset& training) {
  std::vector<double> asked(plan.treatments.size());
  double last = 0;
  for (const seldom::Trial& trial : plan.trials) {
    if (!trial.times.empty()) last = std::max(last, trial.times.back());
    for (const seldom::Dosing& dosing : trial.schedule) {
      std::ranges::transform(asked, dosing.doses, asked.begin(), std::ranges::max);
    }
  }
  for (std::size_t t = 0; t < asked.size(); ++t) {
    // A new drug's full dose is 1.
    const double seen = t < training.treatments.size() ? training.highest_dose(t) : 1;
    if (asked[t] <= seen) continue;
    log.warn("{} at {} is outside the training range, 0 to {}{}", plan.treatments[t].name, asked[t],
             seen, seen > 0 ? "; it is predicted as that largest dose" : "");
  }
  if (const double seen = training.times().back(); last > seen) {
    log.warn("time {} is outside the training range, 0 to {}", last, seen);
  }
}

}  // namespace sigweave::workflows
