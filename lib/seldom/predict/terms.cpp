#include "seldom/predict/terms.hpp"

#include <algorithm>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "seldom/predict/borrowing.hpp"

namespace sigweave::seldom {
namespace {

double spread_of(std::span<const double> values) { return std::fmax(variance(values), 0); }

/// Dose curves are smoother than a Brownian path. Members share their data, so they differ from
/// each other far less than from the truth. The bands' overall width is learned.
constexpr double surface_doubt = 0.3;
constexpr double member_doubt = 12;
constexpr double settled_by = 6;

/// A gap between the mechanism and the data, fading to nothing beyond two standard deviations of
/// the data's surface: there the mechanism is simply wrong.
double credible(double gap, double variance) {
  return variance > 0 ? gap / (1 + square(square(gap) / (4 * variance))) : 0;
}

}  // namespace

double trimmed_spread(std::vector<double> values) {
  std::erase_if(values, is_missing);
  std::ranges::sort(values);
  const std::size_t cut = values.size() / 10;
  return spread_of(std::span(values).subspan(cut, values.size() - 2 * cut));
}

double Terms::variance(const BlendWeights& weights) const {
  // What the data have settled stays so, however the members that left it out disagree.
  const double bound = settled_by * surface_variance;
  const double unsettled = spread > 0 ? spread * bound / (spread + bound) : 0;
  // Where the mechanism says more than smoothness does, either may be right.
  const double trust = weights.innovation + weights.pull;
  return surface_doubt * square(1 - weights.pull) * surface_variance +
         member_doubt * trust * unsettled + trust * (1 - trust) * square(innovation);
}

PlanTerms terms_of(const Ensemble& ensemble, const Experience& experience, const Blend& blend,
                   const Plan& plan, const ode::SolverOptions& solver, const Mapper& map) {
  const Controlled both =
      with_controls(plan, [&](const Trial&, std::size_t t) { return experience.is_untried(t); });
  const Trajectories runs(ensemble, both.plan, ensemble.members.size(), solver, map);
  const Borrowing borrowing(ensemble, experience, plan, map);
  PlanTerms terms{{}, runs.of_rows(both.rows), runs.failures()};
  if (runs.empty()) return terms;

  const Situation situation = experience.situation_of(plan);
  const Experience::Surfaces surfaces = experience.surfaces_at(blend, situation.places);
  const smooth::Moments& surface = surfaces.data;
  const Matrix& smooth_mechanism = surfaces.mechanism;
  const smooth::Moments loan = borrowing.at(situation, borrowing.tried_effects(situation.places));
  terms.cells = Array2<Terms>(plan.rows(), ensemble.frame.signals());
  in_parallel(terms.cells.rows(), [&](std::size_t row) {
    const double undefined = 1 - experience.definedness(situation.places, row);
    for (std::size_t s = 0; s < terms.cells.columns(); ++s) {
      const double relevance =
          situation.relevance[row] * experience.reach(s, situation.places.cells[row].time);
      const double open = relevance * undefined;
      const std::vector<double> without = terms.runs.at(row, s);
      const double m = trimmed_mean(without);
      Terms& cell = terms.cells(row, s) = {
          .base = std::lerp(m, surface.mean(row, s), relevance),
          .innovation = open * (m - smooth_mechanism(row, s)),
          .pull = open * (m - smooth_mechanism(row, s) +
                          credible(smooth_mechanism(row, s) - surface.mean(row, s),
                                   surface.variance(row, s))),
          .borrowed = loan.mean(row, s),
          .mechanism = m,
          .surface_variance = surface.variance(row, s),
          .spread = trimmed_spread(without)};
      cell.surface_variance = std::lerp(cell.spread, cell.surface_variance, relevance);
      if (both.rows[row] == row) continue;
      std::vector<double> effects = runs.at(row, s);
      std::ranges::transform(effects, without, effects.begin(), std::minus());
      cell.effect = mean(effects);
      cell.effect_variance = spread_of(effects) + loan.variance(row, s);
    }
  });
  return terms;
}

}  // namespace sigweave::seldom
