#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/statistics.hpp"

/// Which effects differ between cell lines, at a false discovery rate.
namespace sigweave::evaluate {

inline constexpr double usual_discovery_rate = 0.1;

/// All missing where a line cannot tell.
struct Effect {
  double size = missing;
  /// The 95% interval.
  double lower = missing, upper = missing;
  /// The standard error of its departure from the other lines.
  double error = missing;
};

/// What one cause, an edge's source or a condition, does to one signal in each line.
struct Profile {
  std::string cause, signal;
  std::vector<Effect> lines;
  /// The least false discovery rate at which it differs between the lines, and at which each line
  /// departs from the median line. `test_lines` sets them.
  double q = missing;
  std::vector<double> line_q = {};
};

/// Benjamini and Hochberg's q for each p that is not missing.
std::vector<double> false_discovery_rates(std::span<const double> p);

/// By Cochran's Q. A line's variance is its error's plus that of a fifth of its effect, and more if
/// most of the profiles call for it. Puts the surest differences first.
void test_lines(std::vector<Profile>& profiles);

/// Two sets of lines, by their places.
struct Contrast {
  std::string trait, group, other;
  std::vector<std::size_t> in_group, in_other;
};

struct GroupDifference {
  std::size_t profile = 0, contrast = 0;
  /// The two sets' mean effects, and the 95% interval of the first less the second.
  double in_group = 0, in_other = 0, lower = 0, upper = 0;
  double q = missing;
};

/// Student's t test with the lines as the samples, whose variance is at least that of their errors.
/// The surest come first.
std::vector<GroupDifference> test_groups(std::span<const Profile> profiles,
                                         std::span<const Contrast> contrasts);

}  // namespace sigweave::evaluate
