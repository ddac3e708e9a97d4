#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace sigweave {

/// A value that was not measured, or a statistic of too few values.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline bool is_missing(double value) { return std::isnan(value); }

inline double square(double x) { return x * x; }
inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }
inline double logit(double p) { return std::log(p / (1 - p)); }

// Each of these passes over missing values.
double mean(std::span<const double> values);
/// With divisor n - 1.
double variance(std::span<const double> values);
/// Linear between order statistics (R's type 7).
double quantile(std::vector<double> values, double probability);
double median(std::vector<double> values);
/// Without the top and bottom tenth.
double trimmed_mean(std::vector<double> values);
/// A quantile of values that are sorted, and of which none is missing.
double sorted_quantile(std::span<const double> values, double probability);
/// Pearson's, over the pairs where both are present; 0 when either side is constant.
double correlation(std::span<const double> x, std::span<const double> y);

/// Fills the gaps of a course linearly in time, and holds its ends. False if it is all gaps.
bool fill_gaps(std::span<double> course, std::span<const double> times);

/// The indices, from the highest value down to the missing ones. Ties keep their order.
std::vector<std::size_t> highest_first(std::span<const double> values);

}  // namespace sigweave
