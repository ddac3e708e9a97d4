#include "seldom/predict/out_of_bag.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/statistics.hpp"
#include "seldom/agreement.hpp"
#include "seldom/predict/self_check.hpp"
#include "seldom/predict/terms.hpp"

namespace sigweave::seldom {
namespace {

constexpr ode::SolverOptions rough{1e-4};

/// A bag's experiments, as predicted by each half of its members. What the halves share is what a
/// large ensemble would predict; the rest is the noise of few members.
struct HeldOut {
  const Bag* bag;
  /// Its rows of the observations that lie after time zero.
  std::vector<std::size_t> rows;
  std::array<Ensemble, 2> halves;
  std::array<Array2<Terms>, 2> terms = {};

  /// For all its members together.
  Terms whole(std::size_t r, std::size_t s) const {
    Terms both = terms[0](r, s);
    const Terms& other = terms[1](r, s);
    const double gap = both.mechanism - other.mechanism, effect_gap = both.effect - other.effect;
    for (double Terms::*field :
         {&Terms::base, &Terms::innovation, &Terms::pull, &Terms::effect, &Terms::borrowed,
          &Terms::mechanism, &Terms::spread, &Terms::effect_variance})
      both.*field = (both.*field + other.*field) / 2;
    both.spread += square(gap) / 4;
    both.effect_variance += square(effect_gap) / 4;
    return both;
  }
};

std::vector<HeldOut> bags_with_members(const Ensemble& ensemble, const Observations& observed) {
  std::vector<HeldOut> all;
  for (const Bag& bag : ensemble.frame.bags) {
    HeldOut& held = all.emplace_back(
        HeldOut{&bag, {}, {ensemble.without_members(), ensemble.without_members()}});
    for (std::size_t e = 0; e < bag.left_out.size(); ++e) {
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
        if (bag.left_out[e] && observed.times[row] > 0) held.rows.push_back(row);
      }
    }
    for (std::size_t m = 0, taken = 0; m < std::min(ensemble.members.size(), summary_members);
         ++m) {
      if (ensemble.members[m].bag == &bag - ensemble.frame.bags.data())
        held.halves[taken++ % 2].members.push_back(ensemble.members[m]);
    }
    if (held.halves[1].members.empty()) all.pop_back();
  }
  return all;
}

Matrix mechanism_of(const Ensemble& ensemble, const Mapper& map) {
  return Trajectories(ensemble, plan_of(ensemble.data), summary_members, rough, map)
      .summary(trimmed_mean);
}

constexpr std::size_t term_count = sizeof(Terms) / sizeof(double);

/// A row a half, with all its `Terms`, as a `Mapper` carries them.
Matrix predict_bag(const Ensemble& ensemble, const HeldOut& held) {
  const Experience experience(ensemble, *held.bag);
  Plan plan = plan_of(ensemble.data);
  for (std::size_t e = plan.trials.size(); e-- > 0;) {
    std::erase(plan.trials[e].times, 0);
    if (!held.bag->left_out[e]) plan.trials.erase(plan.trials.begin() + e);
  }
  Matrix packed(2, held.rows.size() * ensemble.frame.signals() * term_count);
  for (const std::size_t half : {0, 1}) {
    const Ensemble& members = held.halves[half];
    const Array2<Terms> cells = terms_of(members, experience, mechanism_of(members, map_on_threads),
                                         plan, rough, map_on_threads)
                                    .cells;
    std::memcpy(packed.row(half).data(), cells.flat().data(), cells.flat().size_bytes());
  }
  return packed;
}

/// Two terms and their weights.
struct Pair {
  std::array<double Terms::*, 2> terms;
  std::array<double BlendWeights::*, 2> weights;
};

/// Least squares, drawn to the weights as they stand. Readings of one bag err together, so each bag
/// counts by its mean squares, once for each pair of members.
void refit(BlendWeights& weights, const Pair& pair, std::span<const HeldOut> bags,
           const Observations& observed, double firmness) {
  Eigen::Matrix2d gram = Eigen::Matrix2d::Zero();
  Eigen::Vector2d reach = Eigen::Vector2d::Zero();
  double error = 0;
  const auto pick = [&](const Terms& cell) {
    return Eigen::Vector2d(cell.*pair.terms[0], cell.*pair.terms[1]);
  };
  for (const HeldOut& held : bags) {
    const double share = 1.0 / held.terms[0].flat().size();
    const double weight = share * held.halves[1].members.size() / 2;
    for (std::size_t r = 0; r < held.rows.size(); ++r) {
      for (std::size_t s = 0; s < observed.means.columns(); ++s) {
        const Terms &a = held.terms[0](r, s), &b = held.terms[1](r, s);
        const double miss_a = observed.means(held.rows[r], s) - a.estimate(weights);
        const double miss_b = observed.means(held.rows[r], s) - b.estimate(weights);
        if (is_missing(miss_a + miss_b)) continue;
        gram += weight * (pick(a) * pick(b).transpose() + pick(b) * pick(a).transpose());
        reach += weight * (pick(a) * miss_b + pick(b) * miss_a);
        error += share * miss_a * miss_b / bags.size();
      }
    }
  }
  if (!(error > 0)) return;
  // Products across the halves may fall short of a sum of squares.
  gram.diagonal() = gram.diagonal().cwiseMax(0);
  const double most = std::sqrt(gram.diagonal().prod());
  gram(0, 1) = gram(1, 0) = std::clamp(gram(0, 1), -most, most);
  gram.diagonal().array() += firmness * error;
  // Coordinate descent keeps both between 0 and 1.
  const Eigen::Vector2d start(weights.*pair.weights[0], weights.*pair.weights[1]);
  Eigen::Vector2d best = start;
  constexpr int sweeps = 100;
  for (int step = 0; step < 2 * sweeps; ++step) {
    const int k = step % 2;
    best[k] =
        std::clamp(best[k] + (reach[k] - gram.row(k).dot(best - start)) / gram(k, k), 0.0, 1.0);
  }
  for (const int k : {0, 1}) weights.*pair.weights[k] = best[k];
}

/// The errors' quantiles in standard deviations, drawn to the normal's when they are few.
void fit_bands(BlendWeights& weights, std::span<const HeldOut> bags, const Experience& experience) {
  const Observations& observed = experience.observed();
  std::vector<double> errors;
  for (const HeldOut& held : bags) {
    for (std::size_t r = 0; r < held.rows.size(); ++r) {
      for (std::size_t s = 0; s < observed.means.columns(); ++s) {
        const Terms cell = held.whole(r, s);
        const double count = observed.counts(held.rows[r], s);
        if (count == 0 || !(experience.noise()[s] > 0)) continue;
        const double miss = std::abs(observed.means(held.rows[r], s) - cell.estimate(weights));
        constexpr double exact = 1e-9;  // as a constant is predicted
        const double few_members =
            square(held.terms[0](r, s).estimate(weights) - held.terms[1](r, s).estimate(weights)) /
            4;
        if (miss > exact)
          errors.push_back(miss / std::sqrt(cell.variance(weights) + cell.effect_variance +
                                            few_members + square(experience.noise()[s]) / count));
      }
    }
  }
  if (errors.empty()) return;
  constexpr double enough = 100;
  constexpr double widest =
      1.5;  // a small design cannot spare a fold, whose errors are then untypical
  const double share = errors.size() / (errors.size() + enough);
  for (std::size_t b = 0; b < band_coverages.size(); ++b)
    weights.half_widths[b] = std::lerp(
        weights.half_widths[b],
        std::min(quantile(errors, band_coverages[b]), widest * weights.half_widths[b]), share);
}

/// From 0 below the range to 1 above it.
double place_in(Range range, double value) {
  return value >= range.upper ? 1
                              : std::max(value - range.lower, 0.0) / (range.upper - range.lower);
}

/// Members that lack a part of the data understate a mechanism that is right, whose weights are
/// known. It shows in their agreement, or in that the folds leave the surface no share.
void trust_mechanism(BlendWeights& weights, const Ensemble& ensemble) {
  constexpr Range whole_share{0.9, 1};
  const Recipe::Prediction& recipe = ensemble.recipe.prediction;
  const double trust = std::fmax(place_in(recipe.agreement, edge_agreement(ensemble)),
                                 place_in(whole_share, weights.innovation + weights.pull));
  weights.innovation = std::lerp(weights.innovation, 1 - recipe.trusted_pull, trust);
  weights.pull = std::lerp(weights.pull, recipe.trusted_pull, trust);
  weights.effect = std::lerp(weights.effect, 1, trust);
  weights.borrowed = std::lerp(weights.borrowed, 0, trust);
}

SelfCheck check(const Ensemble& ensemble, const BlendWeights& weights,
                std::span<const HeldOut> bags) {
  std::vector<BagPrediction> predictions;
  for (const HeldOut& held : bags) {
    const Matrix shape(held.rows.size(), ensemble.frame.signals());
    BagPrediction& own = predictions.emplace_back(BagPrediction{held.bag, shape, shape});
    for (std::size_t r = 0; r < shape.rows(); ++r) {
      for (std::size_t s = 0; s < shape.columns(); ++s) {
        const Terms cell = held.whole(r, s);
        own.estimate(r, s) = cell.estimate(weights);
        own.mechanism(r, s) = cell.mechanism + cell.effect;
      }
    }
  }
  return check_against_baselines(ensemble, predictions);
}

}  // namespace

Blend learn_blend(const Ensemble& ensemble, const Mapper& map) {
  const Recipe::Prediction& recipe = ensemble.recipe.prediction;
  Blend blend{{recipe.innovation, recipe.pull, recipe.effect, recipe.borrowed},
              mechanism_of(ensemble, map)};
  std::vector<HeldOut> bags =
      bags_with_members(ensemble, observe(ensemble.data, ensemble.frame.scales));
  const std::vector<Matrix> packed =
      map(bags.size(), [&](std::size_t b) { return predict_bag(ensemble, bags[b]); });
  if (blend.mechanism.rows() == 0) return blend;  // this rank only helps
  for (std::size_t b = 0; b < bags.size(); ++b) {
    for (const std::size_t half : {0, 1}) {
      Array2<Terms>& cells = bags[b].terms[half] = {bags[b].rows.size(), ensemble.frame.signals()};
      std::memcpy(static_cast<void*>(cells.flat().data()), packed[b].row(half).data(),
                  cells.flat().size_bytes());
    }
  }
  const std::size_t fold_count =
      std::ranges::count_if(bags, [](const HeldOut& held) { return held.bag->drug < 0; });
  const std::span folds = std::span(bags).first(fold_count),
                  drugs = std::span(bags).subspan(fold_count);
  const Experience experience(ensemble);
  BlendWeights& weights = blend.weights;
  refit(weights,
        {{&Terms::innovation, &Terms::pull}, {&BlendWeights::innovation, &BlendWeights::pull}},
        folds, experience.observed(), recipe.firmness);
  weights.innovation = std::min(weights.innovation, 1 - weights.pull);
  refit(weights,
        {{&Terms::effect, &Terms::borrowed}, {&BlendWeights::effect, &BlendWeights::borrowed}},
        drugs, experience.observed(), recipe.firmness);
  trust_mechanism(weights, ensemble);
  fit_bands(weights, folds, experience);
  blend.on_experiments = check(ensemble, weights, folds);
  blend.on_drugs = check(ensemble, weights, drugs);
  return blend;
}

}  // namespace sigweave::seldom
