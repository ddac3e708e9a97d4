#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "pbtn/problem.hpp"

namespace sigweave::pbtn {

/// The log density of parameters outside the prior's support.
inline constexpr double impossible = -std::numeric_limits<double>::infinity();

/// Where each parameter stands in a flat vector: a row for each target (its incoming weights, its
/// basal weight, its chance of starting on), then each interval's steps, then the misreading rate.
struct Layout {
  std::size_t targets = 0;
  std::size_t nodes = 0;
  std::size_t intervals = 0;

  static Layout of(const Problem& problem) {
    return {problem.targets(), problem.nodes.size(), problem.intervals()};
  }

  std::size_t row_size() const { return nodes + 2; }
  std::size_t weight(std::size_t source, std::size_t target) const {
    return target * row_size() + source;
  }
  /// The basal weight is that of one more source, which is always on.
  std::size_t basal(std::size_t target) const { return weight(nodes, target); }
  std::size_t start(std::size_t target) const { return basal(target) + 1; }
  std::size_t steps(std::size_t interval) const { return targets * row_size() + interval; }
  std::size_t misreading() const { return steps(intervals); }
  std::size_t size() const { return misreading() + 1; }

  std::span<const float> all_steps(std::span<const float> parameters) const {
    return parameters.subspan(steps(0), intervals);
  }
  /// A path has a layer of states for the start, and one a step. This one is read at that time.
  std::size_t layer_at(std::size_t time, std::span<const float> parameters) const {
    std::size_t layer = 0;
    for (const float length : all_steps(parameters).first(time)) {
      layer += static_cast<std::size_t>(length);
    }
    return layer;
  }
  /// The layers after the time before, up to this one.
  std::size_t steps_to(std::size_t time, std::span<const float> parameters) const {
    return time == 0 ? 1 : static_cast<std::size_t>(parameters[steps(time - 1)]);
  }
  std::size_t layers(std::span<const float> parameters) const {
    return layer_at(intervals, parameters) + 1;
  }
};

using Parameters = std::vector<float>;

/// A new value for one parameter.
struct Change {
  std::size_t index = 0;
  float value = 0;
};

/// The changes that replace one target's row.
inline std::vector<Change> row_changes(const Layout& layout, std::size_t target,
                                       std::span<const float> row) {
  std::vector<Change> changes;
  for (const float value : row) changes.push_back({layout.weight(changes.size(), target), value});
  return changes;
}

inline void make_changes(std::span<const Change> changes, Parameters& parameters) {
  for (const Change& change : changes) parameters[change.index] = change.value;
}

}  // namespace sigweave::pbtn
