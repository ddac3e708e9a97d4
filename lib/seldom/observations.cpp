#include "seldom/observations.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

bool starts_row(const data::Experiment& experiment, std::size_t sample) {
  return sample == 0 || experiment.samples[sample].time != experiment.samples[sample - 1].time;
}

/// From second differences, whose median is little moved by the few places where a course bends.
double roughness(const Observations& observed, std::size_t signal) {
  constexpr double median_of_half_normal = 0.6745;
  std::vector<double> bends;
  for (std::size_t e = 0; e < observed.experiments(); ++e) {
    for (std::size_t row = observed.first_row[e] + 2; row < observed.first_row[e + 1]; ++row) {
      const auto at = [&](const Matrix& table, std::size_t back) {
        return table(row - back, signal);
      };
      const double bend = at(observed.means, 0) - 2 * at(observed.means, 1) + at(observed.means, 2);
      const double unit_variance =
          1 / at(observed.counts, 0) + 4 / at(observed.counts, 1) + 1 / at(observed.counts, 2);
      if (bend != 0) bends.push_back(std::abs(bend) / std::sqrt(unit_variance));
    }
  }
  return median(bends) / median_of_half_normal;
}

}  // namespace

std::optional<std::size_t> control_of(const data::Dataset& data) {
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    if (std::ranges::all_of(data.experiments[e].doses, [](double dose) { return dose == 0; }))
      return e;
  }
  return std::nullopt;
}

std::optional<double> defined_control(const data::Dataset& data) {
  const auto control = control_of(data);
  if (!control) return std::nullopt;
  std::set<double> values;
  for (const data::Sample& sample : data.experiments[*control].samples) {
    std::ranges::remove_copy_if(sample.values, std::inserter(values, values.end()), is_missing);
  }
  if (values == std::set{0.0} || values == std::set{1.0}) return *values.begin();
  return std::nullopt;
}

double first_time(const Observations& observed) {
  double first = HUGE_VAL;
  for (const double time : observed.times) first = time > 0 ? std::min(first, time) : first;
  return first;
}

Observations observe(const data::Dataset& data, std::span<const Scale> scales) {
  Observations observed;
  for (const data::Experiment& experiment : data.experiments) {
    observed.first_row.push_back(observed.times.size());
    for (std::size_t i = 0; i < experiment.samples.size(); ++i) {
      if (starts_row(experiment, i)) observed.times.push_back(experiment.samples[i].time);
    }
  }
  observed.first_row.push_back(observed.times.size());
  observed.means = Matrix(observed.times.size(), scales.size(), missing);
  observed.counts = observed.scatter = Matrix(observed.times.size(), scales.size());

  std::size_t rows = 0;
  for (const data::Experiment& experiment : data.experiments) {
    for (std::size_t i = 0; i < experiment.samples.size(); ++i) {
      if (starts_row(experiment, i)) ++rows;
      for (std::size_t s = 0; s < scales.size(); ++s) {
        const double value = scales[s].to_model(experiment.samples[i].values[s]);
        if (is_missing(value)) continue;
        // Welford's update.
        double& centre = observed.means(rows - 1, s);
        const double count = ++observed.counts(rows - 1, s);
        if (count == 1) centre = value;
        const double gap = value - centre;
        centre += gap / count;
        observed.scatter(rows - 1, s) += gap * (value - centre);
      }
    }
  }
  return observed;
}

std::vector<double> estimate_noise(const Observations& observations,
                                   std::span<const double> about_surface) {
  constexpr double roughness_freedom = 4;  // its weight, in degrees of freedom
  std::vector<double> noise;
  for (std::size_t s = 0; s < observations.means.columns(); ++s) {
    double scatter = 0;
    double freedom = 0;
    for (std::size_t row = 0; row < observations.times.size(); ++row) {
      if (observations.scatter(row, s) == 0) continue;  // copies say nothing of the noise
      scatter += observations.scatter(row, s);
      freedom += observations.counts(row, s) - 1;
    }
    const double from_courses =
        std::fmin(roughness(observations, s), about_surface.empty() ? missing : about_surface[s]);
    if (!is_missing(from_courses)) {
      scatter += roughness_freedom * square(from_courses);
      freedom += roughness_freedom;
    }
    noise.push_back(freedom > 0 ? std::sqrt(scatter / freedom) : missing);
  }
  return noise;
}

double rmse_in_data_units(const data::Dataset& data, std::span<const Scale> scales,
                          const Matrix& states) {
  const std::vector<bool> repeated = data.repeated_baselines();
  std::vector<double> predicted(scales.size());
  double sum = 0;
  double count = 0;
  std::size_t rows = 0;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    const data::Experiment& experiment = data.experiments[e];
    for (std::size_t i = 0; i < experiment.samples.size(); ++i) {
      if (starts_row(experiment, i)) {
        for (std::size_t s = 0; s < scales.size(); ++s)
          predicted[s] = scales[s].to_data(states(rows, s));
        ++rows;
      }
      if (repeated[e] && experiment.samples[i].time == 0) continue;
      for (std::size_t s = 0; s < scales.size(); ++s) {
        if (is_missing(experiment.samples[i].values[s])) continue;
        sum += square(predicted[s] - experiment.samples[i].values[s]);
        ++count;
      }
    }
  }
  return std::sqrt(sum / count);
}

}  // namespace sigweave::seldom
