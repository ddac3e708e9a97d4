#include "data/outliers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "base/statistics.hpp"

namespace sigweave::data {
namespace {

constexpr double median_of_half_normal = 0.6745;

/// One signal's readings in one experiment at one time, through its link.
struct Spot {
  std::size_t experiment = 0;
  double time = 0;
  std::vector<std::size_t> samples;
  std::vector<double> values;
  double middle = missing;
  /// The middles at the times before and after.
  double before = missing, after = missing;

  /// How far it lies outside the span of those two, if it has both.
  double spike() const {
    if (is_missing(before + after)) return missing;
    return std::abs(middle - std::clamp(middle, std::min(before, after), std::max(before, after)));
  }
};

std::vector<Spot> spots_of(const Dataset& data, std::size_t signal, const Scale& link) {
  std::vector<Spot> spots;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    const std::vector<Sample>& samples = data.experiments[e].samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (is_missing(samples[i].values[signal])) continue;
      if (spots.empty() || spots.back().experiment != e || spots.back().time != samples[i].time)
        spots.push_back({e, samples[i].time});
      spots.back().samples.push_back(i);
      spots.back().values.push_back(link.to_model(samples[i].values[signal]));
    }
  }
  for (Spot& spot : spots) spot.middle = median(spot.values);
  for (std::size_t i = 1; i < spots.size(); ++i) {
    if (spots[i].experiment != spots[i - 1].experiment) continue;
    spots[i].before = spots[i - 1].middle;
    spots[i - 1].after = spots[i].middle;
  }
  return spots;
}

/// Of one reading, robustly; missing without `enough` pairs of replicates. Copies say nothing.
double replicate_sd(std::span<const Spot> spots, double from_level, std::size_t enough = 5) {
  std::set<double> gaps;
  for (const Spot& spot : spots) {
    for (std::size_t i = 1; spot.middle >= from_level && i < spot.values.size(); ++i)
      gaps.insert(std::abs(spot.values[i] - spot.values[i - 1]));
  }
  gaps.erase(0);
  return gaps.size() < enough
             ? missing
             : median({gaps.begin(), gaps.end()}) / median_of_half_normal / std::numbers::sqrt2;
}

/// What is usual for one signal.
struct Habits {
  /// Of one reading, robustly: from replicates, and from the bends of the time courses.
  double replicate_noise, course_noise;
  /// From replicates, however few.
  double rough_noise;
  /// The distinct middles, sorted. A shared baseline stands once.
  std::vector<double> levels;
  /// By time, over the experiments: the middles, and the spikes in falling order.
  std::map<double, std::vector<double>> middles, spikes;

  explicit Habits(std::span<const Spot> spots) {
    std::vector<double> bends;
    for (const Spot& spot : spots) {
      bends.push_back(std::abs(spot.before - 2 * spot.middle + spot.after));
      levels.push_back(spot.middle);
      middles[spot.time].push_back(spot.middle);
      if (!is_missing(spot.spike())) spikes[spot.time].push_back(spot.spike());
    }
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    for (auto& [time, sizes] : spikes) std::ranges::sort(sizes, std::greater());
    std::erase(bends, 0);
    // On a linear scale the noise may grow with the level.
    replicate_noise =
        std::fmax(replicate_sd(spots, -HUGE_VAL), replicate_sd(spots, quantile(levels, 0.75)));
    rough_noise = replicate_sd(spots, -HUGE_VAL, 1);
    course_noise = median(bends) / median_of_half_normal / std::sqrt(6.0);
  }

  /// Without the most extreme level at each end.
  double range() const {
    return levels.size() > 3 ? levels[levels.size() - 2] - levels[1] : missing;
  }

  /// How far the most extreme level lies beyond the next; 0 for any other.
  double beyond(double level) const {
    if (levels.size() < 2) return 0;
    return std::max({levels[1] - level, level - levels[levels.size() - 2], 0.0});
  }
};

class Judge {
 public:
  /// `widest` is the largest range of any signal.
  Judge(const Habits& habits, double cutoff, double widest)
      : habits_(habits), cutoff_(cutoff), widest_(widest) {}

  /// Places in `spot.values`.
  std::vector<std::size_t> outliers(const Spot& spot) const {
    if (spot.values.size() == 1)
      return is_wild(spot) ? std::vector<std::size_t>{0} : std::vector<std::size_t>();
    // Of two replicates that disagree, their surroundings say which is right.
    const double trusted =
        spot.values.size() > 2
            ? spot.middle
            : std::ranges::min(spot.values, {}, [&, usual = expected(spot)](double value) {
                return std::abs(value - usual);
              });
    constexpr double share_of_range = 0.25;
    // In a tiny design the one level that a range leaves out may be the whole response.
    const double cautious = std::max({widest_, habits_.levels.back() - habits_.levels.front(),
                                      cutoff_ * std::numbers::sqrt2 * habits_.rough_noise});
    const double limit = is_missing(habits_.replicate_noise)
                             ? cautious
                             : std::max(cutoff_ * std::numbers::sqrt2 * habits_.replicate_noise,
                                        share_of_range * habits_.range());
    std::vector<std::size_t> far;
    for (std::size_t i = 0; i < spot.values.size(); ++i) {
      if (std::abs(spot.values[i] - trusted) > limit) far.push_back(i);
    }
    return far;
  }

 private:
  double expected(const Spot& spot) const {
    const double around = mean(std::vector{spot.before, spot.after});
    if (spot.time > 0 && !is_missing(around)) return around;
    // Time zero may be a baseline that many experiments share, so they all must judge alike.
    std::vector<double> alike = habits_.middles.at(spot.time);
    if (const auto next = habits_.middles.upper_bound(0);
        spot.time == 0 && next != habits_.middles.end()) {
      std::erase(alike, spot.middle);
      if (alike.empty()) alike = next->second;
    }
    return median(alike);
  }

  bool is_wild(const Spot& spot) const {
    const double beyond = habits_.beyond(spot.middle);
    if (is_missing(habits_.course_noise)) return beyond > 1.5 * widest_;
    const double limit = cutoff_ * habits_.course_noise;
    if (is_missing(spot.spike())) {
      const double step = std::abs(spot.middle - std::fmax(spot.before, spot.after));
      return std::min(beyond, step) > std::max(limit, widest_);
    }
    // A true peak shows at the same time in other experiments, or has a flank.
    const std::vector<double>& spikes = habits_.spikes.at(spot.time);
    const double flank = std::abs(spot.after - spot.before);
    constexpr std::size_t enough = 4;
    constexpr double lonely = 3;
    return spikes.size() >= enough && spot.spike() > std::max({limit, habits_.range() / 2,
                                                               lonely * spikes[1], lonely * flank});
  }

  const Habits& habits_;
  double cutoff_, widest_;
};

}  // namespace

std::vector<Place> find_outliers(const Dataset& data, std::span<const Scale> links, double cutoff) {
  std::vector<Place> outliers;
  if (cutoff == 0) return outliers;
  std::vector<Habits> habits;
  // Logged and linear signals do not share a unit.
  std::map<bool, double> widest{{false, missing}, {true, missing}};
  for (std::size_t s = 0; s < links.size(); ++s) {
    habits.emplace_back(spots_of(data, s, links[s]));
    widest[links[s].log] = std::fmax(widest[links[s].log], habits[s].range());
  }
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Place>> unreplicated;  // by sample
  for (std::size_t s = 0; s < links.size(); ++s) {
    const Judge judge(habits[s], cutoff, widest[links[s].log]);
    for (const Spot& spot : spots_of(data, s, links[s])) {
      std::vector<Place>* found = &outliers;
      for (const std::size_t i : judge.outliers(spot)) {
        if (spot.values.size() == 1) found = &unreplicated[{spot.experiment, spot.samples[i]}];
        found->push_back({spot.experiment, spot.samples[i], s});
      }
    }
  }
  // What two signals of a sample show together is a response.
  for (const auto& [sample, readings] : unreplicated) {
    if (readings.size() == 1) outliers.push_back(readings.front());
  }
  std::ranges::sort(outliers, {}, [](const Place& one) {
    return std::array{one.experiment, one.sample, one.signal};
  });
  return outliers;
}

}  // namespace sigweave::data
