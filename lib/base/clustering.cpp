#include "base/clustering.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

namespace sigweave {
namespace {

/// Rows with no column in common are as far apart as any.
Matrix distances_of(const Matrix& rows) {
  Matrix distances(rows.rows(), rows.rows());
  double furthest = 0;
  for (std::size_t a = 0; a < rows.rows(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      double sum = 0, count = 0;
      for (std::size_t c = 0; c < rows.columns(); ++c) {
        const double gap = rows(a, c) - rows(b, c);
        if (!std::isfinite(gap)) continue;
        sum += gap * gap;
        ++count;
      }
      distances(a, b) = distances(b, a) = std::sqrt(sum / count);
      furthest = std::fmax(furthest, distances(a, b));
    }
  }
  std::ranges::replace_if(distances.flat(), is_missing, furthest);
  return distances;
}

}  // namespace

std::vector<std::size_t> clustered_order(const Matrix& rows) {
  const std::size_t count = rows.rows();
  if (count == 0) return {};
  Matrix distances = distances_of(rows);
  // A cluster has the place of its first row, and is empty once it has joined another.
  std::vector<std::vector<std::size_t>> leaves(count);
  for (std::size_t r = 0; r < count; ++r) leaves[r] = {r};
  // Each is the nearest to the one before, until two are each other's: this takes quadratic time.
  std::vector<std::size_t> chain;
  while (leaves[0].size() < count) {
    if (chain.empty()) chain.push_back(0);
    const std::size_t last = chain.back();
    const std::size_t previous = chain.size() > 1 ? chain[chain.size() - 2] : count;
    std::size_t nearest = previous;
    for (std::size_t other = 0; other < count; ++other) {
      if (other == last || leaves[other].empty()) continue;
      if (nearest == count || distances(last, other) < distances(last, nearest)) nearest = other;
    }
    if (nearest != previous) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    const auto [kept, gone] = std::minmax(last, nearest);
    const double share = static_cast<double>(leaves[gone].size()) /
                         static_cast<double>(leaves[kept].size() + leaves[gone].size());
    for (std::size_t other = 0; other < count; ++other) {
      distances(kept, other) = distances(other, kept) =
          std::lerp(distances(kept, other), distances(gone, other), share);
    }
    leaves[kept].append_range(leaves[gone]);
    leaves[gone].clear();
  }
  return leaves[0];
}

}  // namespace sigweave
