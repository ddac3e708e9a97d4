#include "seldom/train/grid_fit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

#include "base/threads.hpp"
#include "optimize/adam.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/preconditioner.hpp"

namespace sigweave::seldom {
namespace {

using Batch = std::span<Attempt* const>;

/// Models x nodes: the sum of each one's readings' weights, times its model's scale.
Matrix weights_in_cost(std::span<const std::size_t> first_states, std::size_t nodes,
                       const ode::LaneTable& weights, std::span<const float> loss_scales) {
  Matrix sums(first_states.size(), nodes);
  for (std::size_t m = 0; m < sums.rows(); ++m) {
    for (std::size_t i = 0, state = first_states[m]; i < nodes; ++i, ++state) {
      for (std::size_t row = 0; row < weights.rows(); ++row)
        sums(m, i) += loss_scales[m] * std::reduce(weights(row, state), weights(row, state + 1));
    }
  }
  return sums;
}

void fit_batch(const Problem& problem, Batch batch, const ode::Grid& grid,
               const ode::Readings& readings, const FitOptions& options) {
  std::vector<ode::Model> models;
  std::vector<std::size_t> first_states;
  models.reserve(batch.size());
  first_states.reserve(batch.size());
  for (Attempt* attempt : batch) {
    models.push_back(std::move(attempt->model));
    first_states.push_back(attempt->first_state);
  }
  Coordinates coordinates(problem, models, first_states, options.freedom);
  const std::unique_ptr<ode::GridLoss> loss =
      ode::make_grid_loss(models, first_states, grid, readings);
  std::vector<float> loss_scales(coordinates.table().width());
  const auto objective = [&](std::span<const float> point, std::span<double> values,
                             std::span<float> gradient) {
    loss->evaluate(coordinates.move_to(point), values, gradient);
    for (std::size_t m = 0; m < batch.size(); ++m) {
      const double excess = std::max(1.0, values[m] / batch[m]->expected_loss);
      values[m] *= (1 + std::log(excess)) / excess;
      loss_scales[m] = static_cast<float>(1 / excess);
    }
    coordinates.pull_back(point, loss_scales, gradient, values);
  };
  std::vector<float> point = coordinates.start();
  if (options.rough > 0) {
    optimize::adam(objective, point,
                   {.evaluations = options.rough,
                    .step = static_cast<float>(problem.recipe().search.rough_step),
                    .searches = loss_scales.size()});
  }
  std::optional<Preconditioner> preconditioner;  // waits for the first `loss_scales`
  const auto precondition = [&](std::span<float> slopes) {
    if (!preconditioner) {
      preconditioner.emplace(
          problem, coordinates, models,
          weights_in_cost(first_states, models.front().nodes.size(), readings.weights, loss_scales),
          options.freedom);
    }
    (*preconditioner)(slopes);
  };
  const std::vector<double> costs =
      optimize::lbfgs(objective, point,
                      {.max_evaluations = options.evaluations,
                       .tolerance = problem.recipe().search.negligible,
                       .max_step = 1,
                       .searches = loss_scales.size(),
                       .precondition = precondition});
  coordinates.move_to(point);
  coordinates.write_to(models);
  for (std::size_t m = 0; m < batch.size(); ++m) {
    batch[m]->model = std::move(models[m]);
    batch[m]->cost = costs[m];
  }
}

/// `sorted` is in order of edges. A batch has few enough nodes to stay in the first cache.
std::vector<Batch> split(Batch sorted) {
  constexpr std::size_t most_nodes = 64;
  std::vector<Batch> batches;
  while (!sorted.empty()) {
    const ode::Model& first = sorted.front()->model;
    const std::size_t most = std::min({sorted.size(), optimize::widest_batch,
                                       std::bit_floor(1 + (most_nodes - 1) / first.nodes.size())});
    std::size_t size = 1;
    while (size < most && sorted[size]->model.edge_count() == first.edge_count()) ++size;
    batches.push_back(sorted.first(size));
    sorted = sorted.subspan(size);
  }
  return batches;
}

}  // namespace

void fit_on_grid(const Problem& problem, std::span<Attempt* const> attempts, const ode::Grid& grid,
                 const ode::Readings& readings, const FitOptions& options) {
  std::vector<Attempt*> sorted(attempts.begin(), attempts.end());
  std::ranges::stable_sort(sorted, {}, [](const Attempt* one) { return one->model.edge_count(); });
  const std::vector<Batch> batches = split(sorted);
  in_tasks(batches.size(),
           [&](std::size_t b) { fit_batch(problem, batches[b], grid, readings, options); });
}

void fit_on_grid(const Problem& problem, ode::Model& model, const ode::Grid& grid,
                 const ode::Readings& readings, const FitOptions& options) {
  Attempt attempt{std::move(model)};
  const GridData part = weighted_experiments(grid, readings);
  fit_batch(problem, std::array{&attempt}, part.grid, part.readings, options);
  model = std::move(attempt.model);
}

}  // namespace sigweave::seldom
