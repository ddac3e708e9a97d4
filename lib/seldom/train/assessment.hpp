#pragma once

#include <optional>
#include <vector>

#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// F of eq 5 for each signal: the squared errors of `states` over every reading, in model units.
std::vector<double> squared_errors(const Observations& observed, const Matrix& states,
                                   std::span<const double> experiment_weights = {});

/// CVODE's verdict on a model.
struct Assessment {
  double rmse = 0;
  /// Eq 6 in the paper protocol. In the default, the usual 2 K + sum of n ln(F / n) by signal.
  double aic = 0;
};

/// The AIC is over the experiments that have a weight. Empty when the integration fails.
std::optional<Assessment> assess(const Problem& problem, const ode::Model& model,
                                 std::span<const double> experiment_weights);

/// Eq 6.
double paper_aic(const Problem& problem, const ode::Model& model, double squared_error);

}  // namespace sigweave::seldom
