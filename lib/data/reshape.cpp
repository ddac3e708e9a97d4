#include "data/reshape.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::data {

Dataset with_replicates_averaged(Dataset dataset) {
  std::vector<double> readings;
  for (Experiment& experiment : dataset.experiments) {
    const std::vector<Sample> samples = std::exchange(experiment.samples, {});
    for (auto first = samples.begin(); first != samples.end();) {
      const auto last = std::ranges::upper_bound(samples, first->time, {}, &Sample::time);
      Sample& pooled = experiment.samples.emplace_back(*first);
      for (std::size_t s = 0; s < pooled.values.size(); ++s) {
        readings.clear();
        for (auto sample = first; sample != last; ++sample) readings.push_back(sample->values[s]);
        pooled.values[s] = mean(readings);
      }
      first = last;
    }
  }
  return dataset;
}

Dataset with_values(Dataset dataset, const Matrix& values) {
  std::size_t row = 0;
  for (Experiment& experiment : dataset.experiments) {
    for (Sample& sample : experiment.samples) {
      sample.values.assign(values.row(row).begin(), values.row(row).end());
      ++row;
    }
  }
  return dataset;
}

Dataset dataset_of(const Design& design) {
  Dataset dataset{design.cell_line, design.treatments, design.signals};
  dataset.lines = design.lines;
  std::map<std::pair<std::size_t, std::vector<double>>, std::size_t> places;
  for (const DesignRow& row : design.rows) {
    const auto [place, is_new] = places.try_emplace({row.line, row.doses}, places.size());
    if (is_new) dataset.experiments.push_back({.doses = row.doses, .line = row.line});
    dataset.experiments[place->second].samples.push_back({row.time, row.values});
  }
  for (Experiment& experiment : dataset.experiments) {
    std::ranges::stable_sort(experiment.samples, {}, &Sample::time);
  }
  std::ranges::stable_sort(dataset.experiments, {}, &Experiment::line);
  return dataset;
}

std::pair<TimeZero, Baselines::const_iterator> find_baseline(
    const Baselines& baselines, std::vector<double> doses, std::span<const Treatment> treatments) {
  if (baselines.contains(doses)) return {TimeZero::own, baselines.find(doses)};
  for (std::size_t t = 0; t < doses.size(); ++t) {
    if (treatments[t].is_stimulus()) doses[t] = 0;
  }
  if (baselines.contains(doses)) return {TimeZero::same_inhibitors, baselines.find(doses)};
  std::ranges::fill(doses, 0);
  const auto common = baselines.size() == 1 ? baselines.begin() : baselines.find(doses);
  return {common == baselines.end() ? TimeZero::absent : TimeZero::common, common};
}

std::vector<std::vector<double>> stimulus_combinations(const Dataset& dataset) {
  std::set<std::vector<double>> distinct;
  for (const Experiment& experiment : dataset.experiments) {
    std::vector<double> doses = experiment.doses;
    for (std::size_t t = 0; t < doses.size(); ++t) {
      if (!dataset.treatments[t].is_stimulus()) doses[t] = 0;
    }
    distinct.insert(std::move(doses));
  }
  return {distinct.begin(), distinct.end()};
}

void remove_treatment(Dataset& dataset, std::size_t treatment) {
  const auto place = static_cast<std::ptrdiff_t>(treatment);
  dataset.treatments.erase(dataset.treatments.begin() + place);
  for (Experiment& each : dataset.experiments) each.doses.erase(each.doses.begin() + place);
}

Dataset without_unused_treatments(Dataset dataset) {
  for (std::size_t t = dataset.treatments.size(); t-- > 0;) {
    if (dataset.highest_dose(t) == 0) remove_treatment(dataset, t);
  }
  return dataset;
}

}  // namespace sigweave::data
