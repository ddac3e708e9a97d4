#pragma once

#include "ode/grid/grid.hpp"
#include "seldom/train/grid_fit.hpp"

// A search learns to exploit a coarse grid's errors, and on one that is too coarse a fast
// oscillation is lost for good. So each interval is checked against a grid twice as fine as any
// that a search may use, which is cheaper than CVODE.

namespace sigweave::seldom {

/// Refines the grid until it follows the model well enough to start a search.
void prepare_grid(const Problem& problem, const ode::Model& model, ode::Grid& grid,
                  const ode::Readings& readings);

/// Fits, then refines the grid and polishes for as long as the grid disagrees with that one.
void fit_until_faithful(const Problem& problem, ode::Model& model, ode::Grid& grid,
                        const ode::Readings& readings, FitOptions options);

}  // namespace sigweave::seldom
