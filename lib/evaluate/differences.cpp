#include "evaluate/differences.hpp"

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace sigweave::evaluate {
namespace {

using boost::math::chi_squared;
using boost::math::students_t;

double two_sided(const students_t& law, double t) { return 2 * cdf(law, -std::abs(t)); }

std::vector<double> field_of(const Profile& profile, double Effect::* field) {
  std::vector<double> values;
  values.reserve(profile.lines.size());
  for (const Effect& effect : profile.lines) values.push_back(effect.*field);
  return values;
}

/// Protein levels alone make a line's effect this share larger or smaller.
constexpr double usual_share = 0.2;

/// How far the lines of a profile lie apart, in standard deviations.
struct Scatter {
  /// Cochran's Q, and its degrees of freedom.
  double squares = 0, freedom = -1;
  /// Each line's, from the median line. Of two lines, each departs from the other.
  std::vector<double> departures;

  explicit Scatter(const Profile& profile) : departures(field_of(profile, &Effect::size)) {
    std::vector<double> variances;
    double weight = 0, weighted = 0;
    for (const Effect& effect : profile.lines) {
      variances.push_back(square(effect.error) + square(usual_share * effect.size));
      if (is_missing(variances.back())) continue;
      weight += 1 / variances.back();
      weighted += effect.size / variances.back();
      ++freedom;
    }
    const double centre = freedom > 0 ? median(departures) : missing, typical = median(variances);
    for (std::size_t l = 0; l < departures.size(); ++l) {
      if (is_missing(variances[l])) continue;
      squares += square(departures[l] - weighted / weight) / variances[l];
      departures[l] = (departures[l] - centre) /
                      std::sqrt(freedom == 1 ? typical / 2 : variances[l] + typical / freedom);
    }
  }
};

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
  const std::vector<Scatter> all(profiles.begin(), profiles.end());
  std::vector<double> excesses;
  for (const Scatter& one : all) {
    if (one.freedom > 0) excesses.push_back(one.squares / median(chi_squared(one.freedom)));
  }
  // Where the typical profile scatters more than its errors say, all errors are raised to match.
  const double excess = std::fmax(sigweave::median(excesses), 1);
  std::vector<double> p(profiles.size(), missing);
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    std::vector<double> line_p = all[i].departures;
    for (double& z : line_p) z = std::erfc(std::abs(z) / std::sqrt(2 * excess));
    profiles[i].line_q = false_discovery_rates(line_p);
    if (all[i].freedom > 0)
      p[i] = cdf(complement(chi_squared(all[i].freedom), all[i].squares / excess));
  }
  const std::vector<double> q = false_discovery_rates(p);
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    profiles[i].q = q[i];
    for (double& own : profiles[i].line_q) own = is_missing(own) ? own : std::fmax(own, q[i]);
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
