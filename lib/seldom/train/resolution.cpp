#include "seldom/train/resolution.hpp"

#include "ode/grid/refinement.hpp"
#include "ode/simulate.hpp"
#include "seldom/train/grid_data.hpp"

namespace sigweave::seldom {
namespace {

// In standard deviations of a reading.
constexpr ode::GridTolerance to_start{0.9, finest_steps / 2, 0.2};
constexpr ode::GridTolerance to_finish{0.4, finest_steps, 0.2};
constexpr std::size_t polish_evaluations = 100;
constexpr int most_polishes = 3;

/// Whether it changed the grid.
bool refine(const Problem& problem, const ode::Model& model, ode::Grid& grid,
            const ode::Readings& readings, ode::GridTolerance tolerance) {
  const std::optional<Matrix> exact = ode::simulate(model, problem.courses, {.tolerance = 1e-4});
  if (!exact) return false;  // the final assessment rejects such a model
  const std::vector<ode::Interval> before = grid.intervals;
  std::vector<ode::Interval> intervals = before;
  const auto errors = [&](const std::vector<ode::Interval>& tried) {
    if (tried != grid.intervals) grid = make_grid(problem, tried);
    return squared_grid_errors(
        problem, *exact, grid,
        ode::grid_states(model, grid, readings.initial, ode::Keep::interval_ends));
  };
  ode::refine(intervals, errors, tolerance);
  return intervals != before;
}

}  // namespace

void prepare_grid(const Problem& problem, const ode::Model& model, ode::Grid& grid,
                  const ode::Readings& readings) {
  refine(problem, model, grid, readings, to_start);
}

void fit_until_faithful(const Problem& problem, ode::Model& model, ode::Grid& grid,
                        const ode::Readings& readings, FitOptions options) {
  fit_on_grid(problem, model, grid, readings, options);
  options.evaluations = polish_evaluations;
  for (int polish = 0; polish < most_polishes && refine(problem, model, grid, readings, to_finish);
       ++polish) {
    fit_on_grid(problem, model, grid, readings, options);
  }
}

}  // namespace sigweave::seldom
