#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ode/grid.hpp"
#include "ode/simulate.hpp"
#include "seldom/frame.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {

/// A parameter's bounds, searched on a log scale.
struct Range {
  double lower = 0;
  double upper = 0;
};

/// What every member of a run is fitted to.
struct Problem {
  /// Throws InputError when the settings are out of range or do not fit the data.
  Problem(data::Dataset dataset, Settings chosen);

  data::Dataset data;
  Settings settings;
  Frame frame;
  Observations observed;
  std::vector<ode::Course> courses;
  /// The drugs' effects, at their given or starting strengths.
  std::vector<ode::Effect> effects;
  bool learns_strengths = false;
  static constexpr Range n{1, 6};
  static constexpr Range k{0.02, 2};
  /// From the sampling times, so that their unit does not matter.
  Range tau;

  /// Whether some experiment starts the node from the model's own initial value.
  bool learns_initial(std::size_t node) const;
  /// Each state unregulated, under the drugs' effects.
  ode::Model blank_model() const;
  /// K of the AIC.
  std::size_t parameter_count(const ode::Model& model) const;
};

/// A model on its way through a protocol.
struct Draft {
  ode::Model model;
  /// See `Member::gains`.
  std::vector<double> gains = {};
  /// The grid on which it was last fitted, if on one.
  ode::Grid grid = {};
};

/// F of eq 5 for each signal: the squared errors of `states` over every reading, in model units.
std::vector<double> squared_errors(const Observations& observed, const Matrix& states);

/// CVODE's verdict on a model.
struct Assessment {
  double rmse = 0;
  /// Eq 6 in the paper protocol. In the default, the usual 2 K + sum of n ln(F / n) by signal.
  double aic = 0;
};

/// Empty when the integration fails.
std::optional<Assessment> assess(const Problem& problem, const ode::Model& model);

/// Eq 6.
double paper_aic(const Problem& problem, const ode::Model& model, double squared_error);

}  // namespace sigweave::seldom
