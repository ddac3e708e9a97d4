#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "ode/lanes.hpp"
#include "ode/model.hpp"

// The fixed grid on which models are searched, in single precision. Eq 4 is linear in x for a
// given B, so a step of length h is the exponential trapezoid rule. With z = h / tau,
// decay = exp(-z), lag = (1 - decay) / z, lead = decay (1 - lag), and the gap x - B:
//   B'   = B(B + decay gap + lead trend)      trend: B's last change, scaled to this step
//   gap' = decay gap - lag (B' - B)
// It is of second order, evaluates B once a step, and is stable for any tau.

namespace sigweave::ode {

/// Equal steps that end at a row of `Readings`. A step of length zero evaluates B afresh: the
/// first interval is one, and one follows every jump in the inputs.
struct Interval {
  float step = 0;
  std::size_t steps = 1;

  bool operator==(const Interval&) const = default;
};

/// Experiments on a common time grid.
struct Grid {
  std::size_t experiments = 0;
  std::vector<Interval> intervals;
  /// Steps x inputs: `log_level` of each input at the end of each step.
  LaneTable log_inputs;
  /// 1 x drugs.
  LaneTable doses;
};

/// What models are fitted to, a column a node.
struct Readings {
  /// One row; NaN takes the node's own initial value.
  LaneTable initial;
  /// A row an interval. Both are zero where nothing was measured.
  LaneTable values;
  LaneTable weights;
};

/// Steps of equal length, `steps` of them between each time and the next.
std::vector<Interval> intervals_between(const std::vector<double>& times, std::size_t steps);

/// In base 2.
float log_level(double level);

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
