#include "seldom/train/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "seldom/train/grid_data.hpp"

namespace sigweave::seldom {
namespace {

struct Tolerance {
  /// The worst signal's root mean square error, in standard deviations of a reading.
  double error;
  std::size_t most_steps;
};

/// A grid that must change gets this much closer, which leaves the next fit some room.
constexpr double headroom = 0.8;
constexpr int most_polishes = 3;

double worst_signal(const Matrix& squared_errors) {
  double worst = 0;
  for (std::size_t i = 0; i < squared_errors.columns(); ++i)
    worst = std::max(worst, mean(squared_errors.column(i)));
  return std::sqrt(worst);
}

/// Halves the steps where the errors arise, rather than where they are carried to. False if those
/// intervals are as fine as they may be.
bool halve_worst_steps(std::vector<ode::Interval>& intervals, const Matrix& squared_errors,
                       std::size_t most_steps) {
  constexpr double carried_over = 0.7;
  constexpr double near_worst = 0.4;
  constexpr double negligible = 0.2;
  std::vector<double> arising(intervals.size());
  for (std::size_t k = 1; k < intervals.size(); ++k) {
    if (intervals[k].step == 0 || intervals[k].steps >= most_steps) continue;
    for (std::size_t i = 0; i < squared_errors.columns(); ++i) {
      arising[k] = std::max(arising[k], std::sqrt(squared_errors(k, i)) -
                                            carried_over * std::sqrt(squared_errors(k - 1, i)));
    }
  }
  const double worst = std::ranges::max(arising);
  if (worst <= negligible) return false;
  for (std::size_t k = 0; k < intervals.size(); ++k) {
    if (arising[k] >= near_worst * worst)
      intervals[k] = {intervals[k].step / 2, intervals[k].steps * 2};
  }
  return true;
}

std::size_t finest_steps(const Problem& problem) {
  const Recipe::Grid& grid = problem.recipe().grid;
  return (problem.settings.network ? grid.first_given : grid.first) << grid.refinements;
}

/// Whether it changed the grid.
bool refine(const Problem& problem, const ode::Model& model, ode::Grid& grid,
            const ode::Readings& readings, Tolerance tolerance) {
  const auto states_on = [&](const ode::Grid& one) {
    return ode::grid_states(model, one, readings.initial, ode::Keep::interval_ends);
  };
  const ode::LaneTable exact = states_on(make_grid(problem, 2 * tolerance.most_steps));
  for (bool changed = false;; changed = true) {
    const Matrix errors = squared_grid_errors(problem, exact, grid, states_on(grid));
    std::vector<ode::Interval> intervals = grid.intervals;
    if (worst_signal(errors) < tolerance.error * (changed ? headroom : 1) ||
        !halve_worst_steps(intervals, errors, tolerance.most_steps)) {
      return changed;
    }
    grid = make_grid(problem, std::move(intervals));
  }
}

}  // namespace

void prepare_grid(const Problem& problem, const ode::Model& model, ode::Grid& grid,
                  const ode::Readings& readings) {
  const Recipe::Grid& recipe = problem.recipe().grid;
  refine(problem, model, grid, readings, {recipe.error_to_start, finest_steps(problem)});
}

void fit_until_faithful(const Problem& problem, ode::Model& model, ode::Grid& grid,
                        const ode::Readings& readings, FitOptions options) {
  fit_on_grid(problem, model, grid, readings, options);
  options.rough = 0;
  options.evaluations = std::min(options.evaluations, problem.recipe().search.repolish);
  const Tolerance to_finish{problem.recipe().grid.error_to_finish, finest_steps(problem)};
  for (int polish = 0; polish < most_polishes && refine(problem, model, grid, readings, to_finish);
       ++polish) {
    fit_on_grid(problem, model, grid, readings, options);
  }
}

}  // namespace sigweave::seldom
