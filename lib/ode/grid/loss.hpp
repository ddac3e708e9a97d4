#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "ode/grid/grid.hpp"
#include "ode/model.hpp"

namespace sigweave::ode {

/// The sum of weight * (x - value)^2 for each of several models, as their parameters change.
class GridLoss {
 public:
  virtual ~GridLoss() = default;
  /// `parameters` and `gradient` are the models' `ParameterTable`. The gradient is exact.
  virtual void evaluate(std::span<const float> parameters, std::span<double> losses,
                        std::span<float> gradient) = 0;
};

/// On the best instruction set that this CPU has. Node i of model m is fitted to the column
/// first_columns[m] + i. `grid` must outlive the result.
std::unique_ptr<GridLoss> make_grid_loss(std::span<const Model> models,
                                         std::span<const std::size_t> first_columns,
                                         const Grid& grid, const Readings& readings);

/// One model's loss as it stands.
double grid_loss(const Model& model, const Grid& grid, const Readings& readings,
                 std::size_t first_column = 0);

enum class Keep { every_step, interval_ends };

/// A column a node: the states, from `initial` as in `Readings`.
LaneTable grid_states(const Model& model, const Grid& grid, const LaneTable& initial, Keep keep);

}  // namespace sigweave::ode
