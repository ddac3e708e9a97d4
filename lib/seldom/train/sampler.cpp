#include "seldom/train/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "information/mutual_information.hpp"
#include "seldom/site_rules.hpp"
#include "seldom/train/prior.hpp"

namespace sigweave::seldom {
namespace {

/// Rows of the observations x sources. With `blocked`, an inhibited source is times 1 - inh.
Matrix source_levels(const Problem& problem, bool blocked) {
  const Observations& observed = problem.observed;
  Matrix levels(observed.times.size(), problem.frame.sources(), missing);
  for (std::size_t e = 0; e < observed.experiments(); ++e) {
    const ode::Phase& phase = problem.courses[e].phases.back();
    for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
      std::ranges::copy(observed.means.row(row), levels.row(row).begin());
      std::ranges::copy(phase.inputs, levels.row(row).subspan(problem.frame.states.size()).begin());
      for (const ode::Effect& effect : problem.effects) {
        if (!blocked || effect.form != ode::InhibitorForm::activity) continue;
        levels(row, effect.target) *= 1 - effect.strength * effect.curve(phase.doses[effect.drug]);
      }
    }
  }
  return levels;
}

}  // namespace

Matrix source_information(const Problem& problem) {
  const information::Binning binning{.bins = problem.recipe().sampling.bins};
  const auto information_of = [&](bool blocked) {
    const std::vector<information::Discrete> sources =
        discretize(source_levels(problem, blocked), binning);
    return mutual_information(std::span(sources).first(problem.frame.states.size()), sources);
  };
  Matrix shared = information_of(false);
  if (std::ranges::contains(problem.effects, ode::InhibitorForm::activity, &ode::Effect::form)) {
    const Matrix blocked = information_of(true);
    std::ranges::transform(shared.flat(), blocked.flat(), shared.flat().begin(), std::ranges::max);
  }
  return shared;
}

Sampler::Sampler(const Problem& problem) : problem_(problem) {
  if (problem.settings.network) {
    for (const KnownGate& gate : known_gates(problem))
      given_.emplace_back(std::from_range, gate.sources);
    return;
  }
  const Frame& frame = problem.frame;
  const Matrix shared = source_information(problem);
  const Matrix& support = problem.support;
  const SiteRules rules(problem.data, problem.recipe());
  const Recipe::Sampling& recipe = problem.recipe().sampling;
  const std::size_t states = frame.states.size();
  const std::size_t inputs =
      std::min({recipe.input_candidates, recipe.most_candidates / 2, frame.inputs.size()});
  const auto offered = [&](std::size_t sources) {
    const auto share = std::lround(recipe.offered_share * static_cast<double>(sources));
    return std::max(static_cast<std::size_t>(share), problem.settings.in_degree());
  };
  lots_.resize(frame.states.size());
  for (std::size_t i = 0; i < lots_.size(); ++i) {
    const double floor = recipe.information_floor * mean(shared.row(i));
    std::vector<double> weights(frame.sources());
    for (std::size_t source = 0; source < weights.size(); ++source) {
      if (source == i || frame.is_unread(source) || rules.is_phenotype(source)) continue;
      if (rules.share_protein(source, i) && support(source, i) == 0) continue;
      weights[source] =
          (shared(i, source) + floor) * (1 + recipe.prior_factor * support(source, i));
    }
    if (recipe.input_candidates == 0) {
      lots_[i].push_back({Urn(weights), std::min(offered(weights.size()), recipe.most_candidates)});
      continue;
    }
    const std::span<const double> all(weights);
    lots_[i].push_back(
        {Urn(all.first(states)), std::min(offered(states - 1), recipe.most_candidates - inputs)});
    lots_[i].push_back({Urn(all.subspan(states)), inputs, states});
  }
}

Ddn Sampler::sample(std::size_t member, std::size_t attempt) const {
  Ddn ddn{member, given_, bag_of(member, problem_.frame.bags, problem_.recipe().sampling), attempt};
  ddn.candidates.resize(problem_.frame.states.size());
  Random random = random_for(problem_, ddn, Draw::candidates);
  for (std::size_t i = 0; i < lots_.size(); ++i) {
    std::vector<std::uint32_t>& candidates = ddn.candidates[i];
    candidates.reserve(candidates.size() + lots_[i].front().draws + lots_[i].back().draws);
    for (const Lot& lot : lots_[i]) {
      const std::size_t earlier = candidates.size();
      lot.urn.draw(lot.draws, random, candidates);
      for (std::uint32_t& source : std::span(candidates).subspan(earlier))
        source += lot.first_source;
    }
  }
  return ddn;
}

}  // namespace sigweave::seldom
