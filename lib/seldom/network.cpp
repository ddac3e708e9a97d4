#include "seldom/network.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/association.hpp"
#include "seldom/levels.hpp"
#include "seldom/observations.hpp"
#include "seldom/site_rules.hpp"

namespace sigweave::seldom {
namespace {

std::vector<bool> experiments_under(const Ensemble& ensemble, const std::string& stimulus) {
  const auto input = data::index_of(ensemble.frame.inputs, stimulus);
  std::vector<bool> chosen(ensemble.data.experiments.size());
  std::string known;
  for (std::size_t t = 0; t < ensemble.data.treatments.size(); ++t) {
    const data::Treatment& treatment = ensemble.data.treatments[t];
    if (!treatment.is_stimulus()) continue;
    known += (known.empty() ? "" : ", ") + treatment.name;
    if (treatment.name != stimulus &&
        !(input && std::cmp_equal(*input, ensemble.frame.cues[t].input)))
      continue;
    for (std::size_t e = 0; e < chosen.size(); ++e) {
      if (ensemble.data.experiments[e].doses[t] > 0) chosen[e] = true;
    }
  }
  if (!std::ranges::contains(chosen, true)) {
    throw InputError("no experiment has the stimulus '{}'; the run's stimuli are: {}", stimulus,
                     known);
  }
  return chosen;
}

struct Influence {
  /// dB/dH, with the other regulators at their mean H.
  double slope = 0;
  /// How far B would move if the regulator were silenced.
  double reach = 0;
};

std::vector<Influence> influences(const ode::Node& node, const std::vector<Levels>& levels) {
  const std::vector<double> hills = mean_hills(node, levels);
  std::vector<Influence> all;
  for (const double slope : ode::slopes(node, hills))
    all.push_back({slope, std::abs(slope) * hills[all.size()]});
  return all;
}

/// What an edge does, summed over the members that hold it.
struct Action {
  double activating = 0;
  double inhibiting = 0;
  double reach = 0;
  double reach_in_context = 0;

  /// Mixed unless three quarters of the effect have one sign.
  int sign() const {
    return activating > 3 * inhibiting ? 1 : inhibiting > 3 * activating ? -1 : 0;
  }
  double relevance() const { return reach > 0 ? std::sqrt(reach_in_context / reach) : 1; }
};

/// Sources x states.
Array2<Action> tally_actions(const Ensemble& ensemble, std::span<const std::size_t> members,
                             const std::vector<Levels>& levels,
                             const std::optional<std::vector<Levels>>& context) {
  Array2<Action> actions(ensemble.frame.sources(), ensemble.frame.states.size());
  for (const std::size_t m : members) {
    const Member& member = ensemble.members[m];
    for (std::size_t i = 0; i < member.model.nodes.size(); ++i) {
      const ode::Node& node = member.model.nodes[i];
      const std::vector<Influence> overall = influences(node, levels);
      const std::vector<Influence> local = context ? influences(node, *context) : overall;
      for (std::size_t j = 0; j < overall.size(); ++j) {
        Action& action = actions(node.regulators[j].source, i);
        (overall[j].slope > 0 ? action.activating : action.inhibiting) +=
            std::abs(overall[j].slope);
        action.reach += overall[j].reach;
        action.reach_in_context += local[j].reach;
      }
    }
  }
  return actions;
}

Support tally_support(const Ensemble& ensemble, std::span<const std::size_t> members,
                      const std::vector<Levels>& levels) {
  const Matrix zeros(ensemble.frame.network_sources(), ensemble.frame.states.size());
  Support support{zeros, zeros, zeros};
  for (const std::size_t m : members) {
    const Member& member = ensemble.members[m];
    auto gain = member.gains.begin();
    for (std::size_t i = 0; i < member.model.nodes.size(); ++i) {
      std::map<std::size_t, double> held;
      for (const ode::Regulator& regulator : member.model.nodes[i].regulators) {
        held[regulator.source] += *gain++;  // an input that lasts and fades is one edge
      }
      for (const auto& [source, sum] : held) {
        if (source >= ensemble.frame.network_sources()) continue;
        ++support.frequency(source, i);
        support.gains(source, i) += std::sqrt(sum);
        support.effects(source, i) += std::abs(effect_of(member.model.nodes[i], levels, source));
      }
    }
  }
  for (Matrix* sums : {&support.frequency, &support.gains, &support.effects}) {
    for (double& sum : sums->flat()) sum /= static_cast<double>(members.size());
  }
  return support;
}

/// Empty where the members alone give the scores.
Matrix lagged_hints(const Ensemble& ensemble, const Observations& observed) {
  return ensemble.constrained ? Matrix() : lagged_correlations(observed);
}

Matrix score_edges(const Recipe& recipe, Matrix gains, const Matrix& lagged,
                   const Chances& chances) {
  if (lagged.rows() > 0) add_circumstantial_scores(gains, lagged, recipe.network);
  for (auto [score, share] : std::views::zip(gains.flat(), chances.from_prior.flat()))
    score += recipe.network.prior_hint * share;
  return gains;
}

/// One for each member that holds the edge: in log2 for a logged signal, or else in the data's
/// units.
std::vector<double> effects_of(const Ensemble& ensemble, std::span<const std::size_t> members,
                               const std::vector<Levels>& levels, std::size_t source,
                               std::size_t target) {
  const double span = target < ensemble.frame.signals() ? ensemble.frame.scales[target].span : 1;
  std::vector<double> effects;
  for (const std::size_t m : members) {
    const ode::Node& node = ensemble.members[m].model.nodes[target];
    if (std::ranges::contains(node.regulators, source, &ode::Regulator::source))
      effects.push_back(span * effect_of(node, levels, source));
  }
  return effects;
}

std::optional<EdgeOdds> odds_for(const Ensemble& ensemble, const Observations& observed) {
  if (ensemble.recipe.steps == Protocol::paper) return std::nullopt;
  return EdgeOdds(ensemble, observed);
}

std::vector<std::string> source_names(const Frame& frame) {
  std::vector<std::string> names;
  for (std::size_t source = 0; source < frame.network_sources(); ++source) {
    // A stimulus that is also measured is two sources, which need two names.
    const std::string& name = frame.source_name(source);
    names.push_back(frame.source_of(name) == source ? name : "TR:" + name);
  }
  return names;
}

}  // namespace

data::Network infer_network(const Ensemble& ensemble, const std::optional<std::string>& context) {
  return NetworkInference(ensemble).of_all(context);
}

NetworkInference::NetworkInference(const Ensemble& ensemble)
    : ensemble_(ensemble),
      observed_(observe(cleaned(ensemble.data, ensemble.frame), ensemble.frame.scales)),
      lagged_(lagged_hints(ensemble, observed_)),
      levels_(source_levels(ensemble, observed_)),
      odds_(odds_for(ensemble, observed_)) {}

data::Network NetworkInference::of_all(const std::optional<std::string>& context) const {
  std::vector<std::size_t> all(ensemble_.members.size());
  std::ranges::iota(all, 0);
  return of_part(all, context);
}

data::Network NetworkInference::of_part(std::span<const std::size_t> members,
                                        const std::optional<std::string>& context) const {
  std::optional<std::vector<Levels>> context_levels;
  if (context)
    context_levels = source_levels(ensemble_, observed_, experiments_under(ensemble_, *context));
  const Array2<Action> actions = tally_actions(ensemble_, members, levels_, context_levels);
  const std::vector<Levels>& local = context_levels ? *context_levels : levels_;
  Support support = tally_support(ensemble_, members, local);
  for (std::size_t cell = 0; cell < support.gains.flat().size(); ++cell) {
    support.gains.flat()[cell] *= actions.flat()[cell].relevance();
  }
  const Chances chances = odds_ ? (*odds_)(support) : Chances();
  const Matrix scores = score_edges(ensemble_.recipe, support.gains, lagged_, chances);

  const SiteRules rules(ensemble_.data, ensemble_.recipe);
  data::Network network{source_names(ensemble_.frame)};
  network.edges.reserve(scores.flat().size() - std::ranges::count(scores.flat(), 0));
  for (const std::size_t cell : highest_first(scores.flat())) {
    const std::size_t source = cell / scores.columns();
    const std::size_t target = cell % scores.columns();
    const double frequency = support.frequency(source, target);
    if (frequency == 0 && (scores(source, target) == 0 || rules.is_phenotype(source) ||
                           rules.share_protein(source, target)))
      continue;
    network.edges.push_back({network.nodes[source], network.nodes[target], scores(source, target),
                             actions(source, target).sign(), frequency});
    if (!odds_) continue;
    const std::vector<double> effects = frequency > 0
                                            ? effects_of(ensemble_, members, local, source, target)
                                            : std::vector<double>();
    network.edges.back().belief = {.probability = chances.probability(source, target),
                                   .evidence = chances.evidence(source, target),
                                   .effect = median(effects),
                                   .effect_lower = quantile(effects, 0.025),
                                   .effect_upper = quantile(effects, 0.975),
                                   .in_prior = odds_->is_known(source, target)};
  }
  return network;
}

NetworkInference::Scores NetworkInference::scores(std::span<const std::size_t> members) const {
  const Support support = tally_support(ensemble_, members, levels_);
  const Chances chances = odds_ ? (*odds_)(support) : Chances();
  const Matrix scores = score_edges(ensemble_.recipe, support.gains, lagged_, chances);
  return {scores, odds_ ? chances.probability : scores};
}

}  // namespace sigweave::seldom
