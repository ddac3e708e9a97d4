#include "base/statistics.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cassert>
#include <cstddef>
#include <optional>
#include <utility>

namespace sigweave {
namespace {

double rank_of(double probability, std::size_t count) {
  assert(probability >= 0 && probability <= 1);
  return probability * static_cast<double>(count - 1);
}

}  // namespace

double mean(std::span<const double> values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? sum / count : missing;
}

double variance(std::span<const double> values) {
  const double centre = mean(values);
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (is_missing(value)) continue;
    sum += square(value - centre);
    ++count;
  }
  return count > 1 ? sum / (count - 1) : missing;
}

double quantile(std::vector<double> values, double probability) {
  std::erase_if(values, is_missing);
  if (values.empty()) return missing;
  // Only the two values about the rank need to be in their places.
  const auto below =
      values.begin() + static_cast<std::ptrdiff_t>(rank_of(probability, values.size()));
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 != values.end())
    std::iter_swap(below + 1, std::min_element(below + 1, values.end()));
  return sorted_quantile(values, probability);
}

double sorted_quantile(std::span<const double> values, double probability) {
  if (values.empty()) return missing;
  const double rank = rank_of(probability, values.size());
  const auto below = static_cast<std::size_t>(rank);
  if (rank == std::floor(rank)) return values[below];
  return std::lerp(values[below], values[below + 1], rank - std::floor(rank));
}

double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

double correlation(std::span<const double> x, std::span<const double> y) {
  assert(x.size() == y.size());
  // Welford's updates: exact zeros for a constant side.
  double count = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (is_missing(x[i]) || is_missing(y[i])) continue;
    ++count;
    const double dx = x[i] - mean_x;
    const double dy = y[i] - mean_y;
    mean_x += dx / count;
    mean_y += dy / count;
    xx += dx * (x[i] - mean_x);
    yy += dy * (y[i] - mean_y);
    xy += dx * (y[i] - mean_y);
  }
  return xx > 0 && yy > 0 ? xy / std::sqrt(xx * yy) : 0;
}

double trimmed_mean(std::vector<double> values) {
  std::erase_if(values, is_missing);
  const auto cut = static_cast<std::ptrdiff_t>(values.size() / 10);
  std::ranges::nth_element(values, values.begin() + cut);
  std::nth_element(values.begin() + cut, values.end() - cut, values.end());
  return mean({values.begin() + cut, values.end() - cut});
}

bool fill_gaps(std::span<double> course, std::span<const double> times) {
  assert(course.size() <= times.size() && std::ranges::is_sorted(times));
  std::optional<std::size_t> known;
  for (std::size_t k = 0; k < course.size(); ++k) {
    if (is_missing(course[k])) continue;
    for (std::size_t gap = known ? *known + 1 : 0; gap < k; ++gap) {
      const bool between = known && times[gap] < times[k];
      course[gap] = between ? std::lerp(course[*known], course[k],
                                        (times[gap] - times[*known]) / (times[k] - times[*known]))
                            : course[k];
    }
    known = k;
  }
  if (known) std::ranges::fill(course.subspan(*known), course[*known]);
  return known.has_value();
}

std::vector<std::size_t> highest_first(std::span<const double> values) {
  struct Entry {
    double value;
    std::size_t index;
  };
  std::vector<Entry> entries(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    entries[i] = {is_missing(values[i]) ? -HUGE_VAL : values[i], i};
  }
  // Two sorts by one key each need no branches, and so beat one stable sort.
  boost::sort::pdqsort_branchless(entries.begin(), entries.end(),
                                  [](const Entry& a, const Entry& b) { return a.value > b.value; });
  std::vector<std::size_t> order(values.size());
  auto tie = order.begin();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    order[i] = entries[i].index;
    if (i + 1 < entries.size() && entries[i + 1].value == entries[i].value) continue;
    const auto end = order.begin() + static_cast<std::ptrdiff_t>(i + 1);
    if (end - tie > 1) boost::sort::pdqsort_branchless(tie, end);
    tie = end;
  }
  return order;
}

}  // namespace sigweave
