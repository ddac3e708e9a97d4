#include "pbtn/halite.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "base/statistics.hpp"

namespace sigweave::pbtn {
namespace {

using Position = std::vector<int>;

/// The occupied cells of a grid with 2^level cells along each axis.
class Grid {
 public:
  Grid(const Matrix& unit, int level) : side_(std::ldexp(1.0, -level)) {
    for (std::size_t p = 0; p < unit.rows(); ++p) {
      Position position;
      for (const double x : unit.row(p)) position.push_back(static_cast<int>(x / side_));
      Cell& cell = cells_[position];
      ++cell.count;
      cell.lower_half.resize(position.size());
      for (std::size_t j = 0; j < position.size(); ++j) {
        if (unit(p, j) / side_ - position[j] < 0.5) ++cell.lower_half[j];
      }
    }
  }

  double side() const { return side_; }

  /// The points in the cell `offset` cells from `position` along `axis`.
  int count(Position position, std::size_t axis = 0, int offset = 0) const {
    position[axis] += offset;
    const auto cell = cells_.find(position);
    return cell == cells_.end() ? 0 : cell->second.count;
  }
  int lower_half(const Position& position, std::size_t axis) const {
    return cells_.at(position).lower_half[axis];
  }

  /// By how far each cell stands above its face neighbours, the highest last.
  std::vector<Position> peaks() const {
    std::vector<std::pair<int, Position>> ranked;
    for (const auto& [position, cell] : cells_) {
      int height = 0;
      for (std::size_t j = 0; j < position.size(); ++j) {
        height += 2 * cell.count - count(position, j, -1) - count(position, j, 1);
      }
      ranked.emplace_back(height, position);
    }
    std::ranges::sort(ranked);
    std::vector<Position> positions;
    positions.reserve(ranked.size());
    for (auto& [height, position] : ranked) positions.push_back(std::move(position));
    return positions;
  }

 private:
  struct Cell {
    int count = 0;
    std::vector<int> lower_half;
  };

  double side_;
  std::map<Position, Cell> cells_;
};

/// A beta-cluster.
struct Box {
  std::vector<double> low, high;
  std::set<std::size_t> axes;

  bool contains(std::span<const double> point) const {
    for (std::size_t j = 0; j < low.size(); ++j) {
      if (point[j] < low[j] || point[j] >= high[j]) return false;
    }
    return true;
  }
  bool contains(const Position& cell, double side) const {
    for (std::size_t j = 0; j < low.size(); ++j) {
      if (cell[j] * side < low[j] || (cell[j] + 1) * side > high[j]) return false;
    }
    return true;
  }
  bool overlaps(const Box& other) const {
    for (std::size_t j = 0; j < low.size(); ++j) {
      if (other.high[j] <= low[j] || other.low[j] >= high[j]) return false;
    }
    return true;
  }
};

Matrix scaled_to_unit(Matrix points) {
  for (std::size_t j = 0; j < points.columns(); ++j) {
    const auto [low, high] = std::ranges::minmax(points.column(j));
    for (std::size_t p = 0; p < points.rows(); ++p) {
      points(p, j) = high > low ? (points(p, j) - low) / (high - low) * (1 - 1e-9) : 0;
    }
  }
  return points;
}

/// The chance of at least `hits` in `trials`, each of which falls into one of so many slabs.
double upper_tail(int hits, int trials, int slabs) {
  double tail = 0;
  for (int k = hits; k <= trials; ++k) {
    tail += std::exp(std::lgamma(trials + 1) - std::lgamma(k + 1) - std::lgamma(trials - k + 1) +
                     (trials - k) * std::log(slabs - 1) - trials * std::log(slabs));
  }
  return tail;
}

/// The bits that describe a group of relevances by its mean and their distances from it.
double description_length(std::span<const double> group) {
  const auto bits = [](double x) { return x > 0 ? std::log2(std::ceil(x)) : 0; };
  if (group.empty()) return 0;
  const double centre = mean(group);
  double length = bits(centre);
  for (const double value : group) length += bits(std::abs(value - centre));
  return length;
}

double least_relevant(std::vector<double> relevances) {
  std::ranges::sort(relevances);
  const std::span all(relevances);
  std::vector<double> lengths;
  lengths.reserve(all.size());
  for (std::size_t cut = 0; cut < all.size(); ++cut) {
    lengths.push_back(description_length(all.first(cut)) + description_length(all.subspan(cut)));
  }
  return relevances[std::ranges::min_element(lengths) - lengths.begin()];
}

/// Along each axis the cell's parent and its two neighbours make six slabs, one holding the cell.
/// At the border there are only four: counting six there would find clusters in uniform noise.
std::optional<Box> box_around(const Position& cell, const Grid& grid, const Grid& coarser,
                              double significance) {
  Position parent = cell;
  for (int& coordinate : parent) coordinate /= 2;
  const int in_parent = coarser.count(parent);
  std::vector<double> relevances;
  std::vector<bool> dense;
  for (std::size_t j = 0; j < cell.size(); ++j) {
    const int around = in_parent + coarser.count(parent, j, -1) + coarser.count(parent, j, 1);
    const int lower = coarser.lower_half(parent, j);
    const int in_slab = cell[j] % 2 == 0 ? lower : in_parent - lower;
    const int slabs = parent[j] == 0 || (parent[j] + 1) * coarser.side() == 1 ? 4 : 6;
    dense.push_back(upper_tail(in_slab, around, slabs) < significance);
    relevances.push_back(100.0 * slabs * in_slab / around);
  }
  if (!std::ranges::contains(dense, true)) return std::nullopt;
  Box box{std::vector(cell.size(), 0.0), std::vector(cell.size(), 1.0)};
  const double least = least_relevant(relevances);
  for (std::size_t j = 0; j < cell.size(); ++j) {
    // The shortest description alone can drop the one axis that parts two clusters.
    if (relevances[j] < least && !dense[j]) continue;
    box.axes.insert(j);
    box.low[j] = (cell[j] - (grid.count(cell, j, -1) > 0 ? 1 : 0)) * grid.side();
    box.high[j] = (cell[j] + (grid.count(cell, j, 1) > 0 ? 2 : 1)) * grid.side();
  }
  return box;
}

std::vector<Box> find_boxes(const Matrix& unit, const HaliteOptions& options) {
  std::vector<Grid> grids;
  std::vector<std::vector<Position>> untried;
  for (int level = 1; level <= options.levels; ++level) {
    untried.push_back(grids.emplace_back(unit, level).peaks());
  }
  std::vector<Box> boxes;
  for (std::size_t g = 1; g < grids.size(); ++g) {
    const auto is_boxed = [&](const Position& cell) {
      return std::ranges::any_of(boxes, [&](auto& b) { return b.contains(cell, grids[g].side()); });
    };
    while (!untried[g].empty() && is_boxed(untried[g].back())) untried[g].pop_back();
    if (untried[g].empty()) continue;
    const auto box = box_around(untried[g].back(), grids[g], grids[g - 1], options.significance);
    untried[g].pop_back();
    if (!box) continue;
    boxes.push_back(*box);
    g = 0;  // back to the coarsest level
  }
  return boxes;
}

/// For each box, the first box of those that it overlaps, directly or through others.
std::vector<std::size_t> merge(const std::vector<Box>& boxes) {
  std::vector<std::size_t> groups(boxes.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (!boxes[a].overlaps(boxes[b])) continue;
      const auto [first, second] = std::minmax({groups[a], groups[b]});
      std::ranges::replace(groups, second, first);
    }
  }
  return groups;
}

}  // namespace

Clustering halite(const Matrix& points, const HaliteOptions& options) {
  const Matrix unit = scaled_to_unit(points);
  const std::vector<Box> boxes = find_boxes(unit, options);
  if (boxes.empty()) return {std::vector(points.rows(), 0), {{}}};

  struct Group {
    std::vector<std::size_t> points;
    std::set<std::size_t> axes;
  };
  std::vector<Group> groups(boxes.size());
  const std::vector<std::size_t> group_of = merge(boxes);
  for (std::size_t b = 0; b < boxes.size(); ++b) {
    groups[group_of[b]].axes.insert(boxes[b].axes.begin(), boxes[b].axes.end());
  }
  for (std::size_t p = 0; p < unit.rows(); ++p) {
    const auto box = std::ranges::find_if(boxes, [&](auto& b) { return b.contains(unit.row(p)); });
    if (box != boxes.end()) groups[group_of[box - boxes.begin()]].points.push_back(p);
  }
  std::erase_if(groups, [](const Group& group) { return group.points.empty(); });
  std::ranges::stable_sort(groups, std::greater(), [](auto& g) { return g.points.size(); });

  Clustering clustering{std::vector(points.rows(), Clustering::outlier)};
  for (const Group& group : groups) {
    for (const std::size_t p : group.points) clustering.labels[p] = int(clustering.axes.size());
    clustering.axes.emplace_back(group.axes.begin(), group.axes.end());
  }
  return clustering;
}

}  // namespace sigweave::pbtn
