#include "seldom/train/assessment.hpp"

#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "ode/simulate.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {
namespace {

double sum(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

std::vector<double> squared_errors(const Observations& observed, const Matrix& states,
                                   std::span<const double> experiment_weights) {
  std::vector<double> errors(observed.means.columns());
  for (std::size_t e = 0; e < observed.experiments(); ++e) {
    if (!experiment_weights.empty() && experiment_weights[e] == 0) continue;
    for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
      for (std::size_t s = 0; s < errors.size(); ++s) {
        if (observed.counts(row, s) == 0) continue;
        errors[s] += observed.scatter(row, s) +
                     observed.counts(row, s) * square(states(row, s) - observed.means(row, s));
      }
    }
  }
  return errors;
}

double paper_aic(const Problem& problem, const ode::Model& model, double squared_error) {
  constexpr double perfect_fit = 1e-12;  // keeps the logarithm finite
  const double readings = sum(problem.observed.counts.flat());
  return 2 * static_cast<double>(problem.parameter_count(model)) +
         2 * readings * std::log(squared_error / readings + perfect_fit);
}

std::optional<Assessment> assess(const Problem& problem, const ode::Model& model,
                                 std::span<const double> experiment_weights) {
  const std::optional<Matrix> states =
      ode::simulate(model, problem.courses,
                    {fair.tolerance, static_cast<long>(problem.recipe().grid.solver_steps)});
  if (!states) return std::nullopt;
  const std::vector<double> errors = squared_errors(problem.observed, *states, experiment_weights);
  Assessment verdict{rmse_in_data_units(problem.data, problem.frame.scales, *states),
                     paper_aic(problem, model, sum(errors))};
  if (problem.recipe().steps == Protocol::paper) return verdict;

  constexpr double close_fit = 1e-4;  // errors far under 1% of a signal's range do not count
  verdict.aic = 2 * static_cast<double>(problem.parameter_count(model));
  for (std::size_t s = 0; s < errors.size(); ++s) {
    const double readings = sum(problem.observed.counts.column(s)) * mean(experiment_weights);
    if (readings > 0) verdict.aic += readings * std::log(errors[s] / readings + close_fit);
  }
  return verdict;
}

}  // namespace sigweave::seldom
