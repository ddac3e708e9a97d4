#include "seldom/predict/out_of_bag.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fields.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "seldom/agreement.hpp"
#include "seldom/predict/guides.hpp"
#include "seldom/predict/self_check.hpp"
#include "seldom/predict/terms.hpp"

namespace sigweave::seldom {
namespace {

/// What a line's left-out experiments are compared with.
struct Answers {
  Observations observed;
  /// See `Experience::noise`.
  std::vector<double> noise;
};

/// A bag's experiments in one line, as predicted by each half of its members. What the halves share
/// is what a large ensemble would predict; the rest is the noise of few members.
struct HeldOut {
  std::size_t line;
  /// Among the frame's bags.
  std::size_t place;
  const Bag* bag;
  const Answers* answers;
  /// Its rows of the observations that lie after time zero.
  std::vector<std::size_t> rows;
  /// Of members.
  std::size_t pairs = 0;
  std::array<Array2<Terms>, 2> terms = {};

  /// For all its members together.
  Terms whole(std::size_t r, std::size_t s) const {
    Terms both = terms[0](r, s);
    const Terms& other = terms[1](r, s);
    const double gap = both.mechanism - other.mechanism, effect_gap = both.effect - other.effect;
    for (double Terms::* field :
         {&Terms::base, &Terms::innovation, &Terms::pull, &Terms::effect, &Terms::borrowed,
          &Terms::mechanism, &Terms::spread, &Terms::effect_variance})
      both.*field = (both.*field + other.*field) / 2;
    both.spread += square(gap) / 4;
    both.effect_variance += square(effect_gap) / 4;
    return both;
  }
};

/// The members that left out a bag, in two halves.
std::array<Ensemble, 2> halves_of(const Ensemble& line, std::size_t bag) {
  std::array halves{line.without_members(), line.without_members()};
  for (std::size_t m = 0, taken = 0; m < std::min(line.members.size(), summary_members); ++m) {
    if (std::cmp_equal(line.members[m].bag, bag))
      halves[taken++ % 2].members.push_back(line.members[m]);
  }
  return halves;
}

/// None if the line would have no experiment left.
std::vector<std::size_t> rows_of(const Bag& bag, const Observations& observed) {
  std::vector<std::size_t> rows;
  for (std::size_t e = 0; std::ranges::contains(bag.left_out, false) && e < bag.left_out.size();
       ++e) {
    for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
      if (bag.left_out[e] && observed.times[row] > 0) rows.push_back(row);
    }
  }
  return rows;
}

Matrix mechanism_of(const Ensemble& ensemble, const Mapper& map) {
  return Trajectories(ensemble, plan_of(ensemble.data), summary_members, rough, map)
      .summary(trimmed_mean);
}

Plan left_out_plan(const Bag& bag, const data::Dataset& data) {
  Plan plan = plan_of(data);
  for (std::size_t e = plan.trials.size(); e-- > 0;) {
    std::erase(plan.trials[e].times, 0);
    if (!bag.left_out[e]) plan.trials.erase(plan.trials.begin() + e);
  }
  return plan;
}

/// A `Mapper` carries tables of numbers, in which each `Terms` is a row.
constexpr std::size_t term_count = std::tuple_size_v<decltype(fields_of(std::declval<Terms&>()))>;

void put_terms(const Terms& cell, std::span<double> row) {
  std::apply([next = row.begin()](auto... term) mutable { ((*next++ = term), ...); },
             fields_of(cell));
}

Terms terms_in(std::span<const double> row) {
  Terms cell;
  std::apply([next = row.begin()](auto&... term) mutable { ((term = *next++), ...); },
             fields_of(cell));
  return cell;
}

/// The `Terms` of each line in turn, half after half. `held` has the bag's part of each line.
Matrix predict_bag(std::span<const Ensemble> lines, const Guides& guides, std::size_t bag,
                   std::span<const HeldOut> held) {
  std::array<Guides::Mechanisms, 2> mechanisms;
  std::size_t cells = 0;
  for (std::size_t l = 0; l < lines.size(); ++l) {
    for (std::size_t half = 0; const Ensemble& members : halves_of(lines[l], bag))
      mechanisms[half++].push_back(mechanism_of(members, map_on_threads));
    cells += held[l].rows.size() * lines[l].frame.signals();
  }
  const std::vector<std::vector<Guide>> guided = guides(mechanisms, bag);
  Matrix packed(2 * cells, term_count);
  for (std::size_t l = 0, next = 0; l < lines.size(); ++l) {
    if (held[l].rows.empty()) continue;
    const Experience experience(lines[l], guided[0][l], *held[l].bag);
    const Plan plan = left_out_plan(*held[l].bag, lines[l].data);
    for (std::size_t half = 0; const Ensemble& members : halves_of(lines[l], bag)) {
      const Blend fitted{.mechanism = mechanisms[half][l], .guide = guided[half][l]};
      const Array2<Terms> terms =
          terms_of(members, experience, fitted, plan, rough, map_on_threads).cells;
      for (const Terms& cell : terms.flat()) put_terms(cell, packed.row(next++));
      ++half;
    }
  }
  return packed;
}

/// Each line's part of each bag that has two members or more; none on a rank that only helps.
std::vector<HeldOut> predict_bags(std::span<const Ensemble> lines, const Guides& guides,
                                  std::span<const Answers> answers, const Mapper& map) {
  std::vector<std::size_t> bags;
  std::vector<HeldOut> all;
  for (std::size_t b = 0; b < lines.front().frame.bags.size(); ++b) {
    const std::size_t pairs = halves_of(lines.front(), b)[1].members.size();
    if (pairs > 0) bags.push_back(b);
    for (std::size_t l = 0; pairs > 0 && l < lines.size(); ++l) {
      const Bag& bag = lines[l].frame.bags[b];
      all.push_back({l, b, &bag, &answers[l], rows_of(bag, answers[l].observed), pairs});
    }
  }
  const auto parts_of = [&](std::size_t b) {
    return std::span(all).subspan(b * lines.size(), lines.size());
  };
  const std::vector<Matrix> packed = map(
      bags.size(), [&](std::size_t b) { return predict_bag(lines, guides, bags[b], parts_of(b)); });
  for (std::size_t b = 0; b < packed.size(); ++b) {
    for (std::size_t next = 0; HeldOut& held : parts_of(b)) {
      for (Array2<Terms>& half : held.terms) {
        half = {held.rows.size(), lines.front().frame.signals()};
        for (Terms& cell : half.flat()) cell = terms_in(packed[b].row(next++));
      }
    }
  }
  std::erase_if(all, [](const HeldOut& held) { return held.terms[0].rows() == 0; });
  return all;
}

/// Two terms and their weights.
struct Pair {
  std::array<double Terms::*, 2> terms;
  std::array<double BlendWeights::*, 2> weights;
};

/// Least squares, drawn to the weights as they stand. Readings of one bag err together, so each bag
/// counts by its mean squares, once for each pair of members.
void refit(BlendWeights& weights, const Pair& pair, std::span<const HeldOut> bags,
           double firmness) {
  Eigen::Matrix2d gram = Eigen::Matrix2d::Zero();
  Eigen::Vector2d reach = Eigen::Vector2d::Zero();
  double error = 0;
  const auto pick = [&](const Terms& cell) {
    return Eigen::Vector2d(cell.*pair.terms[0], cell.*pair.terms[1]);
  };
  for (const HeldOut& held : bags) {
    const Observations& observed = held.answers->observed;
    const double share = 1.0 / held.terms[0].flat().size();
    const double weight = share * held.pairs / 2;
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
void fit_bands(BlendWeights& weights, std::span<const HeldOut> bags) {
  std::vector<double> errors;
  for (const HeldOut& held : bags) {
    const auto& [observed, noise] = *held.answers;
    for (std::size_t r = 0; r < held.rows.size(); ++r) {
      for (std::size_t s = 0; s < observed.means.columns(); ++s) {
        const Terms cell = held.whole(r, s);
        const double count = observed.counts(held.rows[r], s);
        if (count == 0 || !(noise[s] > 0)) continue;
        const double miss = std::abs(observed.means(held.rows[r], s) - cell.estimate(weights));
        constexpr double exact = 1e-9;  // as a constant is predicted
        const double few_members =
            square(held.terms[0](r, s).estimate(weights) - held.terms[1](r, s).estimate(weights)) /
            4;
        if (miss > exact)
          errors.push_back(miss / std::sqrt(cell.variance(weights) + cell.effect_variance +
                                            few_members + square(noise[s]) / count));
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
/// A panel's members agree even where they are wrong, as they share so many data.
void trust_mechanism(BlendWeights& weights, std::span<const Ensemble> lines) {
  constexpr Range whole_share{0.9, 1};
  const Recipe::Prediction& recipe = lines.front().recipe.prediction;
  const double trust =
      std::fmax(lines.size() > 1 ? 0 : place_in(recipe.agreement, edge_agreement(lines.front())),
                place_in(whole_share, weights.innovation + weights.pull));
  weights.innovation = std::lerp(weights.innovation, 1 - recipe.trusted_pull, trust);
  weights.pull = std::lerp(weights.pull, recipe.trusted_pull, trust);
  weights.effect = std::lerp(weights.effect, 1, trust);
  weights.borrowed = std::lerp(weights.borrowed, 0, trust);
}

std::vector<SelfCheck> check(std::span<const Ensemble> lines, const BlendWeights& weights,
                             std::span<const HeldOut> bags) {
  std::vector<BagPrediction> predictions;
  for (const HeldOut& held : bags) {
    const Matrix shape(held.rows.size(), lines.front().frame.signals());
    BagPrediction& own =
        predictions.emplace_back(BagPrediction{held.line, held.place, shape, shape});
    for (std::size_t r = 0; r < shape.rows(); ++r) {
      for (std::size_t s = 0; s < shape.columns(); ++s) {
        const Terms cell = held.whole(r, s);
        own.estimate(r, s) = cell.estimate(weights);
        own.mechanism(r, s) = cell.mechanism + cell.effect;
      }
    }
  }
  return check_against_baselines(lines, predictions);
}

}  // namespace

std::vector<Blend> learn_blends(std::span<const Ensemble> lines, const Mapper& map) {
  Guides::Mechanisms mechanisms;
  std::vector<Answers> answers;
  for (const Ensemble& line : lines) {
    mechanisms.push_back(mechanism_of(line, map));
    answers.push_back({observe(sound_readings(line.data, line.frame), line.frame.scales)});
  }
  const Guides guides(lines);
  const std::vector<HeldOut> bags = predict_bags(lines, guides, answers, map);
  std::vector<Blend> blends(lines.size());
  if (mechanisms.front().rows() == 0) return blends;  // this rank only helps
  std::vector<Guide> guided = guides({&mechanisms, 1}).front();
  in_parallel(lines.size(), [&](std::size_t l) {
    answers[l].noise = Experience(lines[l], guided[l], {}).noise();
  });

  const std::size_t fold_count =
      std::ranges::count_if(bags, [](const HeldOut& held) { return held.bag->drug < 0; });
  const std::span folds = std::span(bags).first(fold_count),
                  drugs = std::span(bags).subspan(fold_count);
  const Recipe::Prediction& recipe = lines.front().recipe.prediction;
  BlendWeights weights{recipe.innovation, recipe.pull, recipe.effect, recipe.borrowed};
  refit(weights,
        {{&Terms::innovation, &Terms::pull}, {&BlendWeights::innovation, &BlendWeights::pull}},
        folds, recipe.firmness);
  weights.innovation = std::min(weights.innovation, 1 - weights.pull);
  refit(weights,
        {{&Terms::effect, &Terms::borrowed}, {&BlendWeights::effect, &BlendWeights::borrowed}},
        drugs, recipe.firmness);
  trust_mechanism(weights, lines);
  fit_bands(weights, folds);
  const std::vector<SelfCheck> on_folds = check(lines, weights, folds),
                               on_drugs = check(lines, weights, drugs);
  for (std::size_t l = 0; l < lines.size(); ++l) {
    blends[l] = {weights, std::move(mechanisms[l]), on_folds[l], on_drugs[l], std::move(guided[l])};
  }
  return blends;
}

}  // namespace sigweave::seldom
