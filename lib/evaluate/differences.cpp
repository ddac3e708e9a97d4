#include "evaluate/differences.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>

namespace sigweave::evaluate {
namespace {

using boost::math::students_t;

double two_sided(const students_t& law, double t) { return 2 * cdf(law, -std::abs(t)); }

std::vector<double> field_of(const Profile& profile, double Effect::*field) {
  std::vector<double> values;
  values.reserve(profile.lines.size());
  for (const Effect& effect : profile.lines) values.push_back(effect.*field);
  return values;
}

/// From the median line, in errors. Of two lines, each departs from the other.
std::vector<double> departures(const Profile& profile) {
  std::vector<double> sizes = field_of(profile, &Effect::size);
  const auto count = std::ssize(sizes) - std::ranges::count_if(sizes, is_missing);
  const double centre = count > 1 ? median(sizes) : missing,
               centre_error = median(field_of(profile, &Effect::error));
  for (std::size_t l = 0; l < sizes.size(); ++l) {
    const double error = count == 2
                             ? centre_error / std::numbers::sqrt2
                             : std::hypot(profile.lines[l].error, centre_error / std::sqrt(count));
    sizes[l] = (sizes[l] - centre) / error;
  }
  return sizes;
}

/// A set of lines in one profile.
struct Sample {
  double count = 0, mean = 0, squares = 0, squared_errors = 0;

  Sample(const Profile& profile, std::span<const std::size_t> lines) {
    for (const std::size_t l : lines) {
      const Effect& effect = profile.lines[l];
      if (is_missing(effect.size)) continue;
      const double gap = effect.size - mean;
      mean += gap / ++count;
      squares += gap * (effect.size - mean);
      squared_errors += square(effect.error);
    }
  }
};

void sort_by_q(auto& items) {
  std::ranges::stable_sort(items, {}, [](const auto& item) { return std::fmin(item.q, 2); });
}

}  // namespace

std::vector<double> false_discovery_rates(std::span<const double> p) {
  std::vector<double> q(p.size(), missing);
  const std::size_t tests = p.size() - std::ranges::count_if(p, is_missing);
  const std::vector<std::size_t> order = highest_first(p);
  double least = 1;
  for (std::size_t i = 0; i < tests; ++i)
    q[order[i]] = least = std::min(least, p[order[i]] * tests / (tests - i));
  return q;
}

void test_lines(std::vector<Profile>& profiles) {
  constexpr double normal_quartile = 0.6745;
  const students_t law(10);  // errors are estimates too
  std::vector<std::vector<double>> all;
  std::vector<double> sizes;
  for (const Profile& profile : profiles) {
    for (const double z : all.emplace_back(departures(profile))) {
      if (z != 0) sizes.push_back(std::abs(z));  // the median line itself says nothing
    }
  }
  const double usual = std::fmax(median(sizes) / normal_quartile, 1);
  std::vector<double> p(profiles.size(), missing);
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    for (double& z : all[i]) z = is_missing(z) ? z : two_sided(law, z / usual);
    profiles[i].line_q = false_discovery_rates(all[i]);
    p[i] = quantile(profiles[i].line_q, 0);  // Simes's test
  }
  const std::vector<double> q = false_discovery_rates(p);
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    profiles[i].q = q[i];
    // Within a profile the bar is raised as it was for the profile (Benjamini and Bogomolov).
    for (double& own : profiles[i].line_q)
      own = is_missing(own) ? own : std::fmin(own * q[i] / p[i], 1);
  }
  sort_by_q(profiles);
}

std::vector<GroupDifference> test_groups(std::span<const Profile> profiles,
                                         std::span<const Contrast> contrasts) {
  std::vector<GroupDifference> differences;
  std::vector<double> p;
  for (std::size_t c = 0; c < contrasts.size(); ++c) {
    for (std::size_t i = 0; i < profiles.size(); ++i) {
      const Sample a(profiles[i], contrasts[c].in_group), b(profiles[i], contrasts[c].in_other);
      const double count = a.count + b.count;
      if (a.count == 0 || b.count == 0 || count < 3) continue;
      const double variance = std::max((a.squares + b.squares) / (count - 2),
                                       (a.squared_errors + b.squared_errors) / count);
      const double error = std::sqrt(variance / a.count + variance / b.count),
                   gap = a.mean - b.mean;
      const students_t law(count - 2);
      const double margin = error * quantile(law, 0.975);
      differences.push_back({i, c, a.mean, b.mean, gap - margin, gap + margin});
      p.push_back(error > 0 ? two_sided(law, gap / error) : 1);
    }
  }
  for (std::size_t d = 0; const double q : false_discovery_rates(p)) differences[d++].q = q;
  sort_by_q(differences);
  return differences;
}

}  // namespace sigweave::evaluate
