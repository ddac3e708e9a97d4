#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "ode/grid/loss.hpp"
#include "seldom/train/coordinates.hpp"

namespace sigweave::seldom {

/// A model in a search.
struct Attempt {
  ode::Model model;
  /// The state that its first node stands for.
  std::size_t first_state = 0;
  /// The loss that noise alone would leave. A larger one is taken as noise of unknown size, so
  /// that it counts by its logarithm: N + N ln(loss / N).
  double expected_loss = HUGE_VAL;
  /// Loss plus prior, after a fit.
  double cost = 0;
};

struct FitOptions {
  std::size_t evaluations = 100;
  Freedom freedom = {};
  /// So many more come first, by Adam: for a start that is far from any minimum.
  std::size_t rough = 0;
};

/// Moves each attempt downhill on its cost. Those with equally many edges must have the same
/// in-degrees: they are fitted in batches that share the SIMD lanes, a batch an OpenMP task.
void fit_on_grid(const Problem& problem, std::span<Attempt* const> attempts, const ode::Grid& grid,
                 const ode::Readings& readings, const FitOptions& options);

/// The same for one whole model.
void fit_on_grid(const Problem& problem, ode::Model& model, const ode::Grid& grid,
                 const ode::Readings& readings, const FitOptions& options);

}  // namespace sigweave::seldom
