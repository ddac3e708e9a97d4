#include "seldom/dose_curves.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"

namespace sigweave::seldom {
namespace {

constexpr std::size_t curve_steps = 12;

std::optional<DoseCurve> longest_series(const data::Dataset& data, std::size_t treatment) {
  if (data::applied_doses(data, treatment).size() < 2) return std::nullopt;
  std::map<std::vector<double>, std::vector<std::size_t>> by_background;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    std::vector<double> background = data.experiments[e].doses;
    background[treatment] = 0;
    by_background[background].push_back(e);
  }
  const auto given = [&](const std::vector<std::size_t>& experiments) {
    std::set<double> doses;
    for (const std::size_t e : experiments) doses.insert(data.experiments[e].doses[treatment]);
    doses.erase(0);
    return doses;
  };
  const auto merit = [&](const auto& series) {
    int drugs = 0, stimuli = 0;
    for (std::size_t t = 0; t < series.first.size(); ++t) {
      if (series.first[t] > 0) ++(data.treatments[t].is_stimulus() ? stimuli : drugs);
    }
    // A drug shows most where a stimulus has raised the signals.
    const bool is_drug = !data.treatments[treatment].is_stimulus();
    return std::tuple(given(series.second).size(), -drugs, is_drug ? stimuli : -stimuli);
  };
  const auto& [background, experiments] = *std::ranges::max_element(by_background, {}, merit);
  const std::set<double> doses = given(experiments);
  if (doses.size() < 2) return std::nullopt;

  DoseCurve curve{treatment, background, experiments, {0}};
  const double lowest = *doses.begin(), highest = *doses.rbegin();
  for (std::size_t step = 0; step < curve_steps; ++step)
    curve.doses.push_back(lowest *
                          std::pow(highest / lowest, static_cast<double>(step) / curve_steps));
  curve.doses.push_back(highest);
  std::set<double> times;
  for (const std::size_t e : experiments) {
    for (const data::Sample& sample : data.experiments[e].samples) times.insert(sample.time);
  }
  curve.times.assign(times.upper_bound(0), times.end());
  return curve;
}

}  // namespace

std::vector<double> DoseCurve::values(const Matrix& table, std::size_t time,
                                      std::size_t signal) const {
  std::vector<double> ys(doses.size());
  for (std::size_t d = 0; d < ys.size(); ++d)
    ys[d] = table(first_row + d * times.size() + time, signal);
  return ys;
}

std::size_t DoseCurve::peak_time(const Matrix& estimate, const Scale& scale,
                                 std::size_t signal) const {
  std::vector<double> sizes;
  for (std::size_t time = 0; time < times.size(); ++time) {
    const std::vector<double> ys = values(estimate, time, signal);
    sizes.push_back(std::abs(scale.to_model(ys.back()) - scale.to_model(ys.front())));
  }
  return highest_first(sizes).front();
}

DoseCurves dose_curves(const Ensemble& ensemble, std::size_t most) {
  DoseCurves all;
  Plan plan{ensemble.data.treatments};
  for (std::size_t t = 0; t < plan.treatments.size() && all.curves.size() < most; ++t) {
    std::optional<DoseCurve> curve = longest_series(ensemble.data, t);
    if (!curve) continue;
    curve->first_row = plan.rows();
    std::vector<double> condition = curve->background;
    for (const double dose : curve->doses) {
      condition[t] = dose;
      plan.trials.push_back({{{0, condition}}, curve->times});
    }
    all.curves.push_back(std::move(*curve));
  }
  if (!all.curves.empty())
    all.forecast = forecast(ensemble, plan, Estimate::best, map_on_threads, rough);
  return all;
}

}  // namespace sigweave::seldom
