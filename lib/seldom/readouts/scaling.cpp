#include "seldom/readouts/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

/// A signal's values, but for a few at each end.
struct Extent {
  double low, middle, high;

  explicit Extent(std::vector<double> values) {
    std::ranges::sort(values);
    low = sorted_quantile(values, 0.02);
    middle = sorted_quantile(values, 0.5);
    high = sorted_quantile(values, 0.98);
  }
  bool varies() const { return high > low; }
  /// Subtracting a background leaves zeros and slightly negative values.
  bool may_be_intensity() const { return varies() && low > -0.05 * high; }
};

/// Samples after time zero whose difference is in good part noise.
using Pairs = std::vector<std::pair<const data::Sample*, const data::Sample*>>;

/// Each experiment with itself less one treatment.
Pairs pairs_across_experiments(const data::Dataset& data) {
  std::map<std::vector<double>, const data::Experiment*> by_doses;
  for (const data::Experiment& experiment : data.experiments)
    by_doses[experiment.doses] = &experiment;
  Pairs pairs;
  for (const data::Experiment& experiment : data.experiments) {
    std::vector<double> doses = experiment.doses;
    for (double& dose : doses) {
      if (dose == 0) continue;
      const double given = std::exchange(dose, 0);
      if (const auto other = by_doses.find(doses); other != by_doses.end())
        pairs.emplace_back(&experiment.samples.back(), &other->second->samples.back());
      dose = given;
    }
  }
  return pairs;
}

/// Replicates, and then neighbours: in time, or failing that in the design.
std::pair<Pairs, Pairs> noise_pairs(const data::Dataset& data) {
  Pairs replicates, in_time;
  for (const data::Experiment& experiment : data.experiments) {
    for (std::size_t i = 1; i < experiment.samples.size(); ++i) {
      const data::Sample &before = experiment.samples[i - 1], &after = experiment.samples[i];
      if (before.time > 0)
        (before.time == after.time ? replicates : in_time).emplace_back(&before, &after);
    }
  }
  return {replicates, in_time.empty() ? pairs_across_experiments(data) : in_time};
}

struct Exponent {
  double value = missing;
  double standard_error = missing;
};

/// The power of the level to which the noise is proportional: 0 for additive noise and 1 for
/// multiplicative. It is the signals' median, each weighted by how far its levels vary.
Exponent noise_exponent(const Pairs& pairs, std::span<const std::size_t> signals) {
  std::vector<std::pair<double, double>> slopes;
  double total = 0, spread = 0;
  for (const std::size_t s : signals) {
    std::vector<double> levels, gaps;
    for (const auto& [first, second] : pairs) {
      const double a = first->values[s], b = second->values[s];
      if (!(a > 0 && b > 0) || a == b) continue;
      levels.push_back(std::log((a + b) / 2));
      gaps.push_back(std::log(std::abs(a - b)));
    }
    if (!(variance(levels) > 0)) continue;
    const double weight = std::sqrt(variance(levels) * levels.size());
    slopes.emplace_back(correlation(levels, gaps) * std::sqrt(variance(gaps) / variance(levels)),
                        weight);
    total += weight;
    spread += square(weight);
  }
  constexpr double sd_of_log_gap = 1.11;  // for normal noise
  std::ranges::sort(slopes);
  for (double passed = 0; const auto& [slope, weight] : slopes) {
    passed += weight;
    if (passed >= total / 2) return {slope, sd_of_log_gap / std::sqrt(spread)};
  }
  return {};
}

/// Without replicates, a response passes for noise that grows with the level. These two kinds of
/// data then show by their extents.
bool looks_logged_or_normalised(std::span<const Extent> extents) {
  std::vector<double> folds, middles, tops;
  for (const Extent& extent : extents) {
    folds.push_back(extent.low > 0 ? extent.high / extent.low : HUGE_VAL);
    middles.push_back(extent.middle);
    tops.push_back(extent.high);
  }
  const auto spread = [](const std::vector<double>& values) {
    return quantile(values, 0.75) / quantile(values, 0.25);
  };
  std::ranges::sort(folds);
  const double fold = folds[folds.size() / 2];
  const bool narrow = fold * spread(middles) < 3;
  const bool common_ceiling = extents.size() >= 3 && fold > 5 && spread(tops) < 1.3;
  return narrow || common_ceiling;
}

/// The background b under which the pairs' differences in log(y + b) are likeliest as Laplace
/// noise. It stays at `least` unless another is clearly better.
double fitted_background(const Pairs& pairs, std::size_t signal, const Scale& least,
                         double middle) {
  const auto cost = [&](double background) {
    double gaps = 0, stretch = 0, count = 0;
    for (const auto& [first, second] : pairs) {
      const double a = std::log(std::max(first->values[signal], least.floor) + background);
      const double b = std::log(std::max(second->values[signal], least.floor) + background);
      if (is_missing(a + b) || a == b) continue;
      gaps += std::abs(a - b);
      stretch += (a + b) / 2;
      ++count;
    }
    return count * std::log(gaps) + stretch;
  };
  constexpr double clearly = 3;  // in log likelihood
  constexpr int halvings = 8;
  double best = least.background, lowest = cost(best) - clearly;
  for (int k = 0; k <= halvings; ++k) {
    const double background = least.background + std::ldexp(std::max(middle, least.background), -k);
    if (const double tried = cost(background); tried < lowest)
      std::tie(best, lowest) = std::pair(background, tried);
  }
  return best;
}

/// The paper's rule. Negative values, which it does not meet, move the origin down.
void fit_maximum(Scale& scale, const std::vector<double>& readings) {
  scale.origin = readings.empty() ? missing : std::min(quantile(readings, 0), 0.0);
  const double range = quantile(readings, 1) - scale.origin;
  scale.span = range > 0 ? range : 1;
}

}  // namespace

ScaleChoice choose_scale(const data::Dataset& data) {
  std::vector<std::size_t> signals;
  std::vector<Extent> extents;
  std::size_t varying = 0;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    const Extent extent(data.measured_values(s));
    varying += extent.varies() ? 1 : 0;
    if (!extent.may_be_intensity()) continue;
    signals.push_back(s);
    extents.push_back(extent);
  }
  const std::optional<double> control = defined_control(data);
  if (2 * signals.size() <= varying || control == 0) return ScaleChoice::linear;
  if (control == 1) return ScaleChoice::log;
  const auto [replicates, neighbours] = noise_pairs(data);
  constexpr double halfway = 0.5;
  const auto [exponent, error] = noise_exponent(replicates, signals);
  const bool log = std::abs(exponent - halfway) > 3 * error
                       ? exponent > halfway
                       : !looks_logged_or_normalised(extents) &&
                             noise_exponent(neighbours, signals).value > halfway;
  return log ? ScaleChoice::log : ScaleChoice::linear;
}

Scale log_link(std::vector<double> values) {
  const double low = Extent(values).low;
  std::erase_if(values, [](double value) { return value <= 0; });
  if (values.empty()) return {.log = true, .floor = 1};
  if (low > 0) return {.log = true, .floor = quantile(values, 0)};
  return {.log = true, .floor = low, .background = quantile(values, 0.1) - 2 * low};
}

void fit_range(Scale& scale, const std::vector<double>& means, const Recipe::Readouts& recipe) {
  const double low = quantile(means, 0);
  const double range = quantile(means, 1) - low;
  const double sliver = Scale::sliver_at(low);
  scale.span = range > sliver ? range / (1 - recipe.room_below - recipe.room_above) : sliver;
  scale.origin = low - recipe.room_below * scale.span;
}

std::vector<Scale> plain_links(const data::Dataset& data, ScaleChoice choice) {
  const bool log =
      (choice == ScaleChoice::automatic ? choose_scale(data) : choice) == ScaleChoice::log;
  std::vector<Scale> links(data.signals.size());
  for (std::size_t s = 0; log && s < links.size(); ++s) {
    const std::vector<double> values = data.measured_values(s);
    const Extent extent(values);
    if (choice == ScaleChoice::automatic && !extent.may_be_intensity()) continue;
    if (extent.middle < 0) {
      throw InputError("signal '{}' is mostly negative, so it cannot have a log scale",
                       data.signals[s]);
    }
    links[s] = log_link(values);
  }
  return links;
}

std::vector<Scale> fit_scales(const data::Dataset& data, std::vector<Scale> links,
                              ScaleChoice choice, const Recipe::Readouts& recipe) {
  const auto [replicates, neighbours] = noise_pairs(data);
  const Pairs& pairs = 2 * replicates.size() >= neighbours.size() ? replicates : neighbours;
  for (std::size_t s = 0; s < links.size(); ++s) {
    if (!links[s].log) continue;
    const std::vector<double> values = data.measured_values(s);
    links[s] = log_link(values);
    if (recipe.background)
      links[s].background = fitted_background(pairs, s, links[s], median(values));
  }
  const Observations observed = observe(data, links);
  for (std::size_t s = 0; s < links.size(); ++s) {
    if (choice == ScaleChoice::maximum) {
      fit_maximum(links[s], data.measured_values(s));
    } else {
      fit_range(links[s], observed.means.column(s), recipe);
    }
  }
  return links;
}

}  // namespace sigweave::seldom
