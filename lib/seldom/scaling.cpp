#include "seldom/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

std::vector<double> readings_of(const data::Dataset& data, std::size_t signal) {
  std::vector<double> values;
  for (const data::Experiment& experiment : data.experiments) {
    for (const data::Sample& sample : experiment.samples) {
      if (!is_missing(sample.values[signal])) values.push_back(sample.values[signal]);
    }
  }
  return values;
}

/// Plain log2, with zeros read as the signal's smallest positive value.
std::vector<Scale> log_scales(const data::Dataset& data) {
  std::vector<Scale> scales;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    std::vector<double> values = readings_of(data, s);
    std::erase_if(values, [](double value) { return value <= 0; });
    scales.push_back({.log = true, .floor = values.empty() ? 1 : quantile(values, 0)});
  }
  return scales;
}

/// Differences that are mostly noise: between replicates, or failing that, between neighbours in
/// time. Each is a pair of readings.
std::vector<std::pair<double, double>> noise_pairs(const data::Dataset& data, std::size_t signal) {
  std::vector<std::pair<double, double>> replicates, neighbours;
  for (const data::Experiment& experiment : data.experiments) {
    for (std::size_t i = 1; i < experiment.samples.size(); ++i) {
      const data::Sample& before = experiment.samples[i - 1];
      const data::Sample& after = experiment.samples[i];
      const double a = before.values[signal];
      const double b = after.values[signal];
      if (!(a > 0 && b > 0) || a == b) continue;
      if (before.time != after.time) {
        neighbours.emplace_back(a, b);
      } else if (after.time > 0) {  // baselines are all at one level
        replicates.emplace_back(a, b);
      }
    }
  }
  return 2 * replicates.size() >= neighbours.size() ? replicates : neighbours;
}

/// The power of the level to which the noise is proportional, pooled over the signals:
/// 0 for additive noise and 1 for multiplicative. NaN when the levels do not vary.
double noise_exponent(const data::Dataset& data) {
  double covariance = 0;
  double spread = 0;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    std::vector<double> levels, gaps;
    for (const auto& [a, b] : noise_pairs(data, s)) {
      levels.push_back(std::log((a + b) / 2));
      gaps.push_back(std::log(std::abs(a - b)));
    }
    const double centre = mean(levels);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      covariance += (levels[i] - centre) * gaps[i];
      spread += square(levels[i] - centre);
    }
  }
  return covariance / spread;
}

/// Maps the range of the replicate means into (0, 1), with room at both ends.
void fit_range(Scale& scale, const std::vector<double>& means, const Recipe::Readouts& recipe) {
  const double low = quantile(means, 0);
  const double range = quantile(means, 1) - low;
  // A constant keeps a sliver of a range, so that its predictions are that constant.
  const double sliver = 1e-9 * (low != 0 ? std::abs(low) : 1);
  scale.span = range > sliver ? range / (1 - recipe.room_below - recipe.room_above) : sliver;
  scale.origin = low - recipe.room_below * scale.span;
}

/// The paper's rule. Negative values, which it does not meet, move the origin down.
void fit_maximum(Scale& scale, const std::vector<double>& readings) {
  scale.origin = readings.empty() ? missing : std::min(quantile(readings, 0), 0.0);
  const double range = quantile(readings, 1) - scale.origin;
  scale.span = range > 0 ? range : 1;
}

}  // namespace

ScaleChoice choose_scale(const data::Dataset& data) {
  constexpr double stray_share = 0.02;  // of values at or under zero, which a log scale absorbs
  double count = 0, not_positive = 0, largest = 0, smallest = INFINITY;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    for (const double value : readings_of(data, s)) {
      ++count;
      if (value <= 0) ++not_positive;
      if (value > 0) smallest = std::min(smallest, value);
      largest = std::max(largest, value);
    }
  }
  const bool positive = not_positive <= std::max(1.0, stray_share * count);
  const bool normalised = largest <= 1;
  const bool logged = smallest > 2 && largest < 32;  // log2 of counts from 4 to 2^32
  return positive && !normalised && !logged && noise_exponent(data) > 0.5 ? ScaleChoice::log
                                                                          : ScaleChoice::linear;
}

std::vector<Scale> fit_scales(const data::Dataset& data, ScaleChoice choice,
                              const Recipe::Readouts& recipe) {
  std::vector<Scale> scales =
      choice == ScaleChoice::log ? log_scales(data) : std::vector<Scale>(data.signals.size());
  const Observations observed = observe(data, scales);
  for (std::size_t s = 0; s < scales.size(); ++s) {
    const std::vector<double> readings = readings_of(data, s);
    if (choice == ScaleChoice::maximum) {
      fit_maximum(scales[s], readings);
    } else if (scales[s].log && quantile(readings, 0.5) < 0) {
      throw InputError("signal '{}' is mostly negative, so it cannot have a log scale",
                       data.signals[s]);
    } else {
      fit_range(scales[s], observed.means.column(s), recipe);
    }
  }
  return scales;
}

}  // namespace sigweave::seldom
