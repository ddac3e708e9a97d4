#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "seldom/train/grid_data.hpp"
#include "seldom/train/grid_fit.hpp"

namespace sigweave::seldom {

/// A panel's grid, line by line, on which a common model is judged by what each line makes of it
/// with parameters of its own. A single line has no parts, and its model stands as it is.
class LineParts {
 public:
  /// `problem` must outlive this.
  LineParts(const Problem& problem, const ode::Grid& grid, const ode::Readings& readings);

  /// Replaces the cost of each fitted node by the sum of its lines'.
  void sum_costs(std::span<Attempt* const> nodes, Freedom freedom) const;

  /// Replaces the common model's `states`, at every step, by each line's own.
  void follow_lines(const ode::Model& common, ode::LaneTable& states) const;

 private:
  /// The experiments of a line that have any weight.
  struct Part {
    std::vector<std::size_t> experiments;
    GridData data;
    /// One a state.
    std::vector<double> readings = {};
  };

  const Problem& problem_;
  std::vector<Part> parts_;
};

}  // namespace sigweave::seldom
