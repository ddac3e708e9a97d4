#include "data/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/statistics.hpp"

namespace sigweave::data {

std::vector<Site> Dataset::signal_sites() const {
  return sites.empty() ? sites_of(signals) : sites;
}

std::vector<double> Dataset::times() const {
  std::set<double> distinct;
  for (const Experiment& experiment : experiments) {
    for (const Sample& sample : experiment.samples) distinct.insert(sample.time);
  }
  return {distinct.begin(), distinct.end()};
}

double Dataset::highest_dose(std::size_t treatment) const {
  double highest = 0;
  for (const Experiment& experiment : experiments) {
    highest = std::max(highest, experiment.doses[treatment]);
  }
  return highest;
}

std::vector<double> Dataset::measured_values(std::size_t signal) const {
  std::vector<double> values;
  for (const Experiment& experiment : experiments) {
    for (const Sample& sample : experiment.samples) {
      if (!is_missing(sample.values[signal])) values.push_back(sample.values[signal]);
    }
  }
  return values;
}

std::vector<bool> Dataset::repeated_baselines() const {
  std::set<std::vector<double>> seen;
  std::vector<bool> repeated;
  for (const Experiment& experiment : experiments) {
    std::vector<double> baseline;
    for (const Sample& sample : experiment.samples) {
      if (sample.time != 0 || experiment.time_zero == TimeZero::own) break;
      std::ranges::copy_if(sample.values, back_inserter(baseline),
                           [](double value) { return !std::isnan(value); });
    }
    repeated.push_back(!baseline.empty() && !seen.insert(baseline).second);
  }
  return repeated;
}

std::optional<std::size_t> index_of(std::span<const std::string> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

}  // namespace sigweave::data
