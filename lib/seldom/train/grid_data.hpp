#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// The training experiments on a grid with `steps` steps from each sampling time to the next.
ode::Grid make_grid(const Problem& problem, std::size_t steps);
/// The same with the intervals of such a grid, divided otherwise.
ode::Grid make_grid(const Problem& problem, std::vector<ode::Interval> intervals);

/// The replicate means, each weighted by 1 / variance and by its experiment's weight.
ode::Readings make_readings(const Problem& problem, std::span<const double> experiment_weights);

/// How many cells of one node have a weight.
double count_readings(const ode::Readings& readings, std::size_t node);

void divide_weights(ode::Readings& readings, std::size_t node, double divisor);

/// A signal that the model does not fit to its noise counts for that much less.
ode::Readings discounted(ode::Readings readings, const ode::Model& model, const ode::Grid& grid);

/// Steps x states: the data, interpolated linearly over time and over gaps.
ode::LaneTable interpolate_data(const Problem& problem, const ode::Grid& grid);

/// A grid on which every source is an input, the states following `levels` (steps x states), so
/// that one node can be fitted alone. It halves an interval's steps until at most `most_steps` are
/// left: such a node has no feedback that would need them.
ode::Grid driven_by(const ode::LaneTable& levels, const ode::Grid& grid, std::size_t most_steps);

struct GridData {
  ode::Grid grid;
  ode::Readings readings;
};

GridData some_experiments(const ode::Grid& grid, const ode::Readings& readings,
                          std::span<const std::size_t> chosen);
/// The `count` experiments that hold the largest share of some signal's weight. Each signal's
/// weights are scaled up to their old sum.
GridData heaviest_experiments(const ode::Grid& grid, const ode::Readings& readings,
                              std::size_t count);
/// The experiments that have any weight, or else the first.
std::vector<std::size_t> with_weight(const ode::Readings& readings, std::size_t experiments);
inline GridData weighted_experiments(const ode::Grid& grid, const ode::Readings& readings) {
  return some_experiments(grid, readings, with_weight(readings, grid.experiments));
}

/// Intervals x signals: the mean square difference between the `exact` states and the grid's
/// at each interval's end, over the variance of a reading or, where that is larger, over the mean
/// square by which `exact` misses the signal.
Matrix squared_grid_errors(const Problem& problem, const ode::LaneTable& exact,
                           const ode::Grid& grid, const ode::LaneTable& states);

}  // namespace sigweave::seldom
