#include "pbtn/thresholds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/nearest.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"

namespace sigweave::pbtn {
namespace {

template <class Keep>
std::vector<double> values_of(const data::Dataset& dataset, std::size_t signal, Keep keep) {
  std::vector<double> values;
  for (const data::Experiment& experiment : dataset.experiments) {
    for (const data::Sample& sample : experiment.samples) {
      const double value = sample.values[signal];
      if (!is_missing(value) && keep(experiment, sample)) values.push_back(value);
    }
  }
  return values;
}

/// Two groups of values, by their sizes and sums.
struct Cut {
  double low_count = 0, low_sum = 0, count = 0, sum = 0;

  double low_mean() const { return low_sum / low_count; }
  double high_mean() const { return (sum - low_sum) / (count - low_count); }
  /// The sum of squares between the groups.
  double between() const {
    if (low_count == 0 || low_count == count) return 0;
    return low_count * (count - low_count) / count * square(high_mean() - low_mean());
  }
  void add_to_low(double value) { ++low_count, low_sum += value; }
};

Cut all_high(std::span<const double> values) {
  return {.count = static_cast<double>(values.size()),
          .sum = std::accumulate(values.begin(), values.end(), 0.0)};
}

double best_split(std::vector<double> values) {
  std::ranges::sort(values);
  if (values.front() == values.back()) return values.front();
  Cut cut = all_high(values);
  Cut best = cut;
  for (const double value : values) {
    cut.add_to_low(value);
    if (cut.between() > best.between()) best = cut;
  }
  return (best.low_mean() + best.high_mean()) / 2;
}

double separation(std::span<const double> values, double threshold) {
  Cut cut = all_high(values);
  for (const double value : values) {
    if (value <= threshold) cut.add_to_low(value);
  }
  return cut.between() > 0 ? cut.between() / (variance(values) * (cut.count - 1)) : 0;
}

/// NaN without controls.
double midpoint_of_controls(const data::Dataset& dataset, std::size_t signal) {
  const std::string& name = dataset.signals[signal];
  const auto applies = [&](const data::Experiment& experiment, auto matches) {
    for (std::size_t c = 0; c < dataset.treatments.size(); ++c) {
      if (experiment.doses[c] > 0 && matches(dataset.treatments[c])) return true;
    }
    return false;
  };
  const auto perturbs = [](const auto& t) { return !t.is_stimulus(); };
  const auto silences = [&](const auto& t) {
    return t.is_inhibitor() && data::index_of(t.targets, name);
  };
  const auto control = [&](std::optional<double> time) {
    return median(values_of(dataset, signal, [&](const auto& experiment, const auto& sample) {
      return !applies(experiment, perturbs) && sample.time == time.value_or(sample.time);
    }));
  };
  const double silenced = median(values_of(
      dataset, signal, [&](const auto& one, const auto&) { return applies(one, silences); }));
  const std::vector<double> times = dataset.times();
  const double sum = is_missing(silenced) ? control(times.front()) + control(times.back())
                                          : control(std::nullopt) + silenced;
  return sum / 2;
}

double apply(Discretisation rule, const data::Dataset& dataset, std::size_t signal) {
  const std::vector<double> values = dataset.measured_values(signal);
  const double split = best_split(values), midpoint = midpoint_of_controls(dataset, signal);
  if (rule == Discretisation::split) return split;
  if (rule == Discretisation::automatic) {
    return is_missing(midpoint) || separation(values, split) >= clear_separation ? split : midpoint;
  }
  if (is_missing(midpoint)) {
    throw InputError(
        "{} has no unperturbed control to set its threshold by; use --threshold or "
        "--discretise split",
        dataset.signals[signal]);
  }
  return midpoint;
}

std::optional<double> given_for(const ThresholdOptions& options, std::string_view signal) {
  std::optional<double> level;
  for (const auto& [name, value] : options.given) {
    if (name == signal) level = value;
  }
  return level;
}

/// A signal's only value that is not 0 or 1, if it is outside them. Such a signal has no noise
/// by which `find_outliers` could judge it.
std::optional<data::Place> stray_among_bits(const data::Dataset& dataset, std::size_t signal) {
  const std::vector<double> values = dataset.measured_values(signal);
  const std::size_t off = std::ranges::count(values, 0), on = std::ranges::count(values, 1);
  if (off == 0 || on == 0 || off + on + 1 != values.size()) return {};
  for (std::size_t e = 0; e < dataset.experiments.size(); ++e) {
    const std::vector<data::Sample>& samples = dataset.experiments[e].samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const double value = samples[i].values[signal];
      if (value < 0 || value > 1) return data::Place{e, i, signal};
    }
  }
  return {};
}

}  // namespace

data::Dataset without(data::Dataset dataset, std::span<const data::Place> readings) {
  for (const auto [experiment, sample, signal] : readings) {
    dataset.experiments[experiment].samples[sample].values[signal] = missing;
  }
  return dataset;
}

std::vector<data::Place> wild_readings(const data::Dataset& dataset) {
  constexpr double cutoff = 5;  // standard deviations of the noise
  std::vector<data::Place> places =
      data::find_outliers(dataset, std::vector<data::Scale>(dataset.signals.size()), cutoff);
  for (std::size_t s = 0; s < dataset.signals.size(); ++s) {
    const auto stray = stray_among_bits(dataset, s);
    if (stray && !std::ranges::contains(places, *stray)) places.push_back(*stray);
  }
  const data::Dataset rest = without(dataset, places);
  std::erase_if(places, [&](const data::Place& place) {
    const std::vector<double> values = rest.measured_values(place.signal);
    if (values.empty() || is_binary(dataset, place.signal)) return true;
    const auto [low, high] = std::ranges::minmax(values);
    const double value =
        dataset.experiments[place.experiment].samples[place.sample].values[place.signal];
    return std::max(low - value, value - high) <= (high - low) / 2;
  });
  return places;
}

std::string describe(const data::Dataset& dataset, std::span<const data::Place> readings) {
  std::vector<std::string> texts;
  for (const auto [e, i, signal] : readings) {
    const data::Experiment& experiment = dataset.experiments[e];
    const data::Sample& sample = experiment.samples[i];
    const std::string text = fmt::format(
        "{} = {:.4g} at time {} under {}", dataset.signals[signal], sample.values[signal],
        sample.time, data::condition_name(dataset.treatments, experiment.doses, dataset));
    if (!data::index_of(texts, text)) texts.push_back(text);  // copies are named once
  }
  return data::listed(texts);
}

bool is_binary(const data::Dataset& dataset, std::size_t signal) {
  return std::ranges::all_of(dataset.measured_values(signal),
                             [](double v) { return v == 0 || v == 1; });
}

Thresholds find_thresholds(const data::Dataset& dataset, const ThresholdOptions& options) {
  for (const auto& [name, value] : options.given) {
    if (!name.empty() && !data::index_of(dataset.signals, name)) {
      throw InputError("a threshold is given for {}, which is not a measured signal: {}", name,
                       data::listed_nearest(name, dataset.signals));
    }
  }
  Thresholds thresholds;
  for (std::size_t s = 0; s < dataset.signals.size(); ++s) {
    const std::vector<double> values = dataset.measured_values(s);
    const bool binary = is_binary(dataset, s);
    std::optional<double> level = given_for(options, dataset.signals[s]);
    if (!level) level = binary ? 0.5 : given_for(options, "");
    if (!level) level = apply(options.rule, dataset, s);
    thresholds.levels.push_back(*level);
    thresholds.separation.push_back(binary ? 1 : separation(values, *level));
  }
  return thresholds;
}

double Grading::read(double value) const {
  if (blur > 0) return std::tanh((value - threshold) / (2 * blur));
  return value > threshold ? 1 : -1;
}

// Between two normal clouds of variance v, whose means are d apart, the blur is v / d.
Grading grade(std::span<const double> values, double threshold) {
  std::vector<double> off, on;
  for (const double value : values) (value > threshold ? on : off).push_back(value);
  if (off.size() < 2 || on.size() < 2) return {threshold};
  const double share_on = double(on.size() - 1) / double(values.size() - 2);
  const double pooled = std::lerp(variance(off), variance(on), share_on) / (mean(on) - mean(off));
  // A long tail or an outlier in one group must not make the other's readings doubtful.
  const auto mirrored = [&](std::span<const double> group) {
    return variance(group) / (2 * std::abs(mean(group) - threshold));
  };
  return {threshold, std::fmin(pooled, 4 * std::fmin(mirrored(off), mirrored(on)))};
}

}  // namespace sigweave::pbtn
