#pragma once

#include <array>
#include <cstddef>

#include "seldom/blend.hpp"
#include "seldom/predict/experience.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

/// The parts of a prediction (see `BlendWeights`) for one row and signal, in model units.
struct Terms {
  double base = 0, innovation = 0, pull = 0, effect = 0, borrowed = 0;
  /// m, which is without the untried drugs.
  double mechanism = 0;
  /// Of S(y), between the members' m, and of the untried drugs' whole effect.
  double surface_variance = 0, spread = 0, effect_variance = 0;

  double estimate(const BlendWeights& weights) const {
    return base + weights.innovation * innovation + weights.pull * pull + weights.effect * effect +
           weights.borrowed * borrowed;
  }
  /// Of the true value about the estimate, but for the untried drugs.
  double variance(const BlendWeights& weights) const;
};

/// The variance within the trimmed mean's range: the few members that never saw a drug lie outside.
double trimmed_spread(std::vector<double> values);

struct PlanTerms {
  /// Rows x signals; empty on a rank that only helps.
  Array2<Terms> cells;
  /// The members without the untried drugs.
  Trajectories runs;
  /// The members that CVODE failed on somewhere.
  std::size_t failures = 0;
};

/// Of `blend`, only the mechanism and its guide are used.
PlanTerms terms_of(const Ensemble& ensemble, const Experience& experience, const Blend& blend,
                   const Plan& plan, const ode::SolverOptions& solver, const Mapper& map);

}  // namespace sigweave::seldom
