#include "seldom/train/shortlist.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <ranges>

#include "base/statistics.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/regression.hpp"

namespace sigweave::seldom {
namespace {

using Eigen::ArrayXf;
using Eigen::ArrayXXf;

/// Experiments x columns: what the effects of these forms leave of each.
ArrayXXf left_by_drugs(const ode::Grid& grid, std::span<const ode::Effect> effects,
                       std::initializer_list<ode::InhibitorForm> forms, std::size_t columns) {
  ArrayXXf left = ArrayXXf::Ones(grid.experiments, columns);
  for (const ode::Effect& effect : effects) {
    if (!std::ranges::contains(forms, effect.form)) continue;
    for (std::size_t e = 0; e < grid.experiments; ++e) {
      const double dose = grid.doses(0, effect.drug)[e];
      if (dose > 0) left(e, effect.target) *= ode::left_by(effect.strength, effect.curve(dose));
    }
  }
  return left;
}

/// Fills a row of `drives` with course(step), which has a value an experiment.
template <class Course>
void set_drive(ode::LaneTable& drives, std::size_t row, Course course) {
  for (std::size_t step = 0; step < drives.columns(); ++step) {
    const auto values = course(step);
    ArrayXf::Map(drives(row, step), values.size()) = values;
  }
}

}  // namespace

Shortlist::Shortlist(const Problem& problem, const ode::Grid& driven, const ode::Readings& readings,
                     std::span<const ode::Effect> effects)
    : grid_(driven),
      readings_(readings),
      states_(problem.frame.states.size()),
      inputs_(problem.frame.inputs.size()),
      drives_(production_row(states_), driven.log_inputs.rows(), driven.experiments) {
  const auto experiments = static_cast<Eigen::Index>(driven.experiments);
  const std::vector<float> ages = ode::ages_of(driven);
  const ArrayXXf activity =
      left_by_drugs(driven, effects, {ode::InhibitorForm::activity}, problem.frame.sources());
  const auto set_hill = [&](const Candidate& one) {
    const ode::Regulator edge = problem.new_edge(one.source, one.fades);
    const auto k_n = static_cast<float>(std::pow(edge.k, edge.n));
    set_drive(drives_, row_of(one), [&](std::size_t step) -> ArrayXf {
      constexpr float negligible = -20;
      const auto log_x = ArrayXf::Map(driven.log_inputs(step, one.source), experiments);
      const ArrayXf x_n =
          (log_x * (edge.n * std::numbers::ln2) - edge.fade * ages[step]).max(negligible).exp() *
          activity.col(one.source);
      return x_n / (x_n + k_n) * (1 + k_n);
    });
  };
  for (std::size_t source = 0; source < problem.frame.sources(); ++source) {
    set_hill({.source = source});
    if (problem.fade && source >= states_) set_hill({.source = source, .fades = true});
  }
  set_drive(drives_, constant_row(), [&](std::size_t) { return ArrayXf::Ones(experiments); });
  const ArrayXXf production = left_by_drugs(
      driven, effects, {ode::InhibitorForm::production, ode::InhibitorForm::headroom}, states_);
  for (std::size_t state = 0; state < states_; ++state)
    set_drive(drives_, production_row(state), [&](std::size_t) { return production.col(state); });
}

std::vector<std::size_t> Shortlist::rows_of(std::span<const Candidate> candidates) const {
  std::vector<std::size_t> rows(candidates.size());
  std::ranges::transform(candidates, rows.begin(),
                         [&](const Candidate& one) { return row_of(one); });
  return rows;
}

std::vector<Candidate> Shortlist::operator()(std::size_t node, double tau,
                                             std::span<const Candidate> taken,
                                             std::span<const Candidate> others,
                                             Limits limits) const {
  if (others.size() <= limits.length && std::isinf(limits.profit))
    return {others.begin(), others.end()};
  auto [loss, profits] =
      gains_of({grid_, readings_, node, tau, drives_,
                std::array{constant_row(), production_row(node)}, rows_of(taken)},
               rows_of(others));
  // As in the fit, a loss above the noise's counts by its logarithm.
  const auto cost = [readings = count_readings(readings_, node)](double left) {
    return left > readings ? readings * (1 + std::log(left / readings)) : left;
  };
  const double before = cost(loss);
  for (auto [profit, one] : std::views::zip(profits, others))
    profit = before - cost(loss - profit) - one.price;
  std::vector<Candidate> best;
  for (const std::size_t i : highest_first(profits)) {
    if (best.size() < limits.length && profits[i] > limits.profit) best.push_back(others[i]);
  }
  return best;
}

}  // namespace sigweave::seldom
