// One evaluation of SELDOM's objective, by each integrator, against the baseline on one core.
//   build/bin/bench_objective

#include <fmt/core.h>

#include <cmath>
#include <string>

#include "base/statistics.hpp"
#include "ode/batch.hpp"
#include "ode/grid/loss.hpp"
#include "ode/grid/parameters.hpp"
#include "seldom/train/resolution.hpp"
#include "support/standard_problem.hpp"

using namespace sigweave;
using benchmark::StandardProblem;

namespace {

/// The root mean square difference from a solve at a tolerance of 1e-11.
template <class Simulate>
double error_of(const StandardProblem& problem, Simulate simulate) {
  std::vector<double> squares;
  for (const ode::Model& model : problem.models) {
    const Matrix exact = ode::simulate(model, problem.courses, {1e-11}).value();
    const Matrix states = simulate(model);
    for (std::size_t i = 0; i < exact.flat().size(); ++i)
      squares.push_back(square(states.flat()[i] - exact.flat()[i]));
  }
  return std::sqrt(mean(squares));
}

class OnGrid {
 public:
  OnGrid(const StandardProblem& problem, std::size_t steps) {
    const std::size_t count = problem.courses.size();
    const std::size_t times = problem.times.size();
    grid_ = {count,
             ode::intervals_between(problem.times, steps),
             {1 + steps * (times - 1), StandardProblem::inputs, count},
             {}};
    const ode::LaneTable halves(times, StandardProblem::signals, count, 0.5);
    readings_ = {{1, StandardProblem::signals, count}, halves, halves};
    for (std::size_t e = 0; e < count; ++e) {
      const ode::Course& course = problem.courses[e];
      for (std::size_t i = 0; i < course.initial.size(); ++i)
        readings_.initial(0, i)[e] = static_cast<float>(course.initial[i]);
      for (std::size_t cell = 0; cell < grid_.log_inputs.rows() * StandardProblem::inputs; ++cell) {
        grid_.log_inputs(0, cell)[e] =
            ode::log_level(course.phases[0].inputs[cell % StandardProblem::inputs]);
      }
    }
  }

  /// The CPU seconds of one step of a search: new parameters in, the loss and its gradient out.
  double seconds(const StandardProblem& problem) const {
    std::vector<std::unique_ptr<ode::GridLoss>> losses;
    std::vector<std::vector<float>> parameters;
    for (const ode::Model& model : problem.models) {
      const std::span<const ode::Model> one(&model, 1);
      losses.push_back(ode::make_grid_loss(one, std::array{std::size_t{0}}, grid_, readings_));
      parameters.push_back(ode::ParameterTable(one).values(one));
    }
    constexpr std::size_t evaluations = 25;  // of one model in a row, as in a short search
    std::vector<float> gradient(parameters.front().size());
    double loss = 0;
    return benchmark::seconds_each([&] {
             for (std::size_t i = 0; i < losses.size() * evaluations; ++i)
               losses[i / evaluations]->evaluate(parameters[i / evaluations], {&loss, 1}, gradient);
           }) /
           static_cast<double>(losses.size() * evaluations);
  }

  Matrix states(const ode::Model& model) const {
    const ode::LaneTable all =
        ode::grid_states(model, grid_, readings_.initial, ode::Keep::interval_ends);
    const std::size_t times = grid_.intervals.size();
    Matrix sampled(grid_.experiments * times, all.columns());
    for (std::size_t row = 0; row < sampled.rows(); ++row) {
      for (std::size_t i = 0; i < all.columns(); ++i)
        sampled(row, i) = all(row % times, i)[row / times];
    }
    return sampled;
  }

 private:
  ode::Grid grid_;
  ode::Readings readings_;
};

}  // namespace

int main() {
  const StandardProblem problem;
  const double baseline = problem.baseline_seconds();
  const double baseline_error = error_of(problem, [&](const ode::Model& model) {
    return benchmark::Baseline(model).simulate(problem.courses).value();
  });
  fmt::print("SIMD target {}\n{:<44}{:>10}{:>10}{:>11}\n", ode::simd_target(), "", "ms", "speed-up",
             "RMS error");
  const auto report = [&](const std::string& name, double seconds, double error) {
    fmt::print("{:<44}{:>10.4f}{:>9.1f}x{:>11.1e}\n", name, 1e3 * seconds, baseline / seconds,
               error);
  };
  report("baseline, value", baseline, baseline_error);

  // The loosest tolerance at which ours is at least as accurate as the baseline.
  ode::SolverOptions solver{1e-3};
  const auto solve = [&](const ode::Model& model) {
    return ode::simulate(model, problem.courses, solver).value();
  };
  while (error_of(problem, solve) > baseline_error) solver.tolerance /= 2;
  report(fmt::format("CVODE at equal error ({:.0e}), value", solver.tolerance),
         problem.seconds_a_model(solve), error_of(problem, solve));

  const seldom::Recipe::Grid grids;
  for (std::size_t doublings = 0; doublings <= grids.refinements; ++doublings) {
    const std::size_t steps = grids.first << doublings;
    const OnGrid grid(problem, steps);
    report(fmt::format("grid of {} steps, value and gradient", steps), grid.seconds(problem),
           error_of(problem, [&](const ode::Model& model) { return grid.states(model); }));
  }
}
