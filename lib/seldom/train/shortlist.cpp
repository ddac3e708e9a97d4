#include "seldom/train/shortlist.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"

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

ArrayXXf hill_course(const ode::Grid& grid, const ode::Regulator& edge, const ArrayXf& activity) {
  const auto k_n = static_cast<float>(std::pow(edge.k, edge.n));
  const std::vector<float> ages = ode::ages_of(grid);
  ArrayXXf hills(grid.experiments, ages.size());
  for (std::size_t step = 0; step < ages.size(); ++step) {
    const auto log_x = ArrayXf::Map(grid.log_inputs(step, edge.source), hills.rows());
    constexpr float negligible = -20;
    hills.col(step) =
        (log_x * (edge.n * std::numbers::ln2) - edge.fade * ages[step]).max(negligible).exp() *
        activity;
  }
  return hills / (hills + k_n) * (1 + k_n);
}

/// The regression of one node's readings, each times the root of its weight.
class Regression {
 public:
  Regression(const ode::Grid& grid, const ode::Readings& readings, std::size_t node, double tau,
             const ArrayXf& production)
      : grid_(grid),
        roots_(grid.experiments, grid.intervals.size()),
        residual_(roots_.rows(), roots_.cols()) {
    for (std::size_t row = 0; row < grid.intervals.size(); ++row) {
      roots_.col(row) = ArrayXf::Map(readings.weights(row, node), roots_.rows()).sqrt();
      residual_.col(row) =
          ArrayXf::Map(readings.values(row, node), roots_.rows()) * roots_.col(row);
      const double z = grid.intervals[row].step / tau;
      rules_.push_back(
          {static_cast<float>(std::exp(-z)), static_cast<float>(z > 0 ? -std::expm1(-z) / z : 1)});
    }
    const ArrayXf given = ArrayXf::Map(readings.initial(0, node), roots_.rows());
    const ArrayXXf constant = ArrayXXf::Ones(roots_.rows(), grid.log_inputs.rows());
    add(response(0 * constant, given.isNaN().select(1, given)));
    add(response(constant));
    add(response(constant.colwise() * production));
  }

  /// The readings of a node that starts at `state`, and whose B follows `drive`.
  ArrayXXf response(const ArrayXXf& drive, ArrayXf state = {}) const {
    if (state.size() == 0) state.setZero(drive.rows());
    ArrayXXf seen(roots_.rows(), roots_.cols());
    for (Eigen::Index row = 0, step = 0; row < seen.cols(); ++row) {
      const auto [decay, lag] = rules_[row];
      for (std::size_t k = 0; k < grid_.intervals[row].steps; ++k, ++step) {
        if (step > 0)
          state = decay * state + (lag - decay) * drive.col(step - 1) + (1 - lag) * drive.col(step);
      }
      seen.col(row) = state * roots_.col(row);
    }
    return seen;
  }

  /// Takes a regressor in, by Gram-Schmidt.
  void add(ArrayXXf regressor) {
    orthogonalise(regressor);
    regressor /= std::sqrt(regressor.square().sum() + ridge);
    residual_ -= regressor * (regressor * residual_).sum();
    basis_.push_back(std::move(regressor));
  }

  /// How far these two would lower the loss together.
  double gain(ArrayXXf first, ArrayXXf second) const {
    orthogonalise(first);
    first /= std::sqrt(first.square().sum() + ridge);
    const double alone = square((first * residual_).sum());
    if (second.size() == 0) return alone;
    orthogonalise(second);
    second -= first * (first * second).sum();
    return alone + square((second * residual_).sum()) / (second.square().sum() + ridge);
  }

  double loss() const { return residual_.square().sum(); }
  double readings() const { return (roots_ > 0).count(); }

 private:
  /// Weights lie between 0 and 1, so a regressor that barely varies can explain nothing.
  static constexpr float ridge = 2;

  void orthogonalise(ArrayXXf& regressor) const {
    for (const ArrayXXf& known : basis_) regressor -= known * (known * regressor).sum();
  }

  struct Rule {
    float decay, lag;
  };
  const ode::Grid& grid_;
  std::vector<Rule> rules_;
  ArrayXXf roots_, residual_;
  std::vector<ArrayXXf> basis_;
};

}  // namespace

Shortlist::Shortlist(const Problem& problem, const ode::Grid& driven, const ode::Readings& readings,
                     std::span<const ode::Effect> effects)
    : grid_(driven),
      readings_(readings),
      fading_(problem.frame.sources()),
      production_(left_by_drugs(driven, effects,
                                {ode::InhibitorForm::production, ode::InhibitorForm::headroom},
                                problem.frame.states.size())) {
  const ArrayXXf activity =
      left_by_drugs(driven, effects, {ode::InhibitorForm::activity}, fading_.size());
  for (std::size_t source = 0; source < fading_.size(); ++source) {
    lasting_.push_back(hill_course(driven, problem.new_edge(source), activity.col(source)));
    if (problem.fade && source >= problem.frame.states.size())
      fading_[source] = hill_course(driven, problem.new_edge(source, true), activity.col(source));
  }
}

std::vector<Candidate> Shortlist::operator()(std::size_t node, double tau,
                                             std::span<const Candidate> taken,
                                             std::span<const Candidate> others,
                                             Limits limits) const {
  if (others.size() <= limits.length && std::isinf(limits.profit))
    return {others.begin(), others.end()};
  Regression regression(grid_, readings_, node, tau, production_.col(node));
  for (const Candidate& one : taken) regression.add(regression.response(hill_of(one)));
  if (taken.size() > 1) regression.add(regression.response(hill_of(taken[0]) * hill_of(taken[1])));
  // As in the fit, a loss above the noise's counts by its logarithm.
  const double readings = regression.readings(), loss = regression.loss();
  const auto cost = [&](double left) {
    return left > readings ? readings * (1 + std::log(left / readings)) : left;
  };
  std::vector<double> profits;
  profits.reserve(others.size());
  for (const Candidate& one : others) {
    // An edge may act alone, or gate the node's first.
    const double gain = regression.gain(
        regression.response(hill_of(one)),
        taken.empty() ? ArrayXXf() : regression.response(hill_of(one) * hill_of(taken[0])));
    profits.push_back(cost(loss) - cost(loss - gain) - one.price);
  }
  std::vector<Candidate> best;
  for (const std::size_t i : highest_first(profits)) {
    if (best.size() < limits.length && profits[i] > limits.profit) best.push_back(others[i]);
  }
  return best;
}

}  // namespace sigweave::seldom
