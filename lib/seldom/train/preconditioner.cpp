#include "seldom/train/preconditioner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::seldom {

namespace {

/// Tables like a point.
struct LossShape {
  std::vector<float> curvatures, centres;
};

LossShape shape_of_loss(const Problem& problem, const ode::ParameterTable& table,
                        std::span<const ode::Model> models, const Matrix& weights,
                        const Freedom& freedom) {
  const Recipe::Search& usual = problem.recipe().search;
  std::vector<float> loss(table.size()), centres(table.size());
  for (std::size_t m = 0; m < models.size(); ++m) {
    const double average = mean(weights.row(m));
    for (std::size_t place = m; place < loss.size(); place += table.width())
      loss[place] = static_cast<float>(usual.other_curvature * average);
    for (std::size_t i = 0; i < weights.columns(); ++i) {
      // In a whole model, a node also moves the readings of those that it regulates.
      const double weight = weights(m, i) + (weights.columns() > 1 ? average : 0);
      const auto set = [&](std::size_t place, double curvature) {
        loss[place + m] = static_cast<float>(curvature * weight);
      };
      const bool is_gated = freedom.is_gated(i);
      set(table.tau(i), usual.other_curvature);
      set(table.weight(i, 0), is_gated ? usual.other_curvature : usual.weight_curvature);
      for (std::size_t j = 0; const ode::Regulator& edge : models[m].nodes[i].regulators) {
        set(table.n(i, j), usual.other_curvature);
        set(table.k(i, j), usual.k_curvature);
        const HillMoments hill = problem.hill_moments[edge.source - freedom.source_shift];
        const double u = 1 - 2 * hill.mean, centre = is_gated ? 0 : usual.centring * u;
        const auto size = static_cast<float>(is_gated ? 1 : 4 * hill.variance + square(u - centre));
        centres[table.n(i, j) + m] = static_cast<float>(centre);
        for (std::size_t off = 0, bit = std::size_t{1} << j++; off < bit; ++off)
          loss[table.weight(i, off + bit) + m] = size * loss[table.weight(i, off) + m];
      }
    }
  }
  return {std::move(loss), std::move(centres)};
}

}  // namespace

Preconditioner::Preconditioner(const Problem& problem, const Coordinates& coordinates,
                               std::span<const ode::Model> models, const Matrix& weights,
                               const Freedom& freedom)
    : width_(coordinates.table().width()) {
  const ode::ParameterTable& table = coordinates.table();
  auto [loss, centres] = shape_of_loss(problem, table, models, weights, freedom);
  centres_ = std::move(centres);
  for (std::size_t i = 0; i < weights.columns(); ++i) {
    ode::for_each_cube_edge(
        models.front().nodes[i].weights.size(), [&](std::size_t off, std::size_t on) {
          pairs_.push_back(
              {table.weight(i, off), table.weight(i, on), table.n(i, std::countr_zero(on - off))});
        });
  }
  // Of the prior's Hessian in those terms, only the diagonal is kept.
  std::vector<float> prior(std::from_range, coordinates.precisions());
  for (const auto [off, on, centre] : pairs_) {
    for (std::size_t m = 0; m < width_; ++m)
      prior[on + m] += centres_[centre + m] * centres_[centre + m] * prior[off + m];
  }
  static constexpr float flattest = 0.05;
  inverse_curvatures_.resize(table.size());
  std::ranges::transform(loss, prior, inverse_curvatures_.begin(),
                         [](float a, float b) { return 1 / (2 * std::max(a + b, flattest)); });
}

void Preconditioner::operator()(std::span<float> slopes) const {
  const auto shear = [&](std::size_t to, std::size_t from, std::size_t centre) {
#pragma omp simd
    for (std::size_t m = 0; m < width_; ++m)
      slopes[to + m] -= centres_[centre + m] * slopes[from + m];
  };
  for (const auto [off, on, centre] : pairs_) shear(on, off, centre);
  std::ranges::transform(slopes, inverse_curvatures_, slopes.begin(), std::multiplies());
  for (const auto [off, on, centre] : pairs_) shear(off, on, centre);
}

}  // namespace sigweave::seldom
