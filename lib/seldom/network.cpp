#include "seldom/network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/association.hpp"
#include "seldom/courses.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

/// A few quantiles of a source's level stand for its range in the data.
using Levels = std::array<double, 5>;

/// A source's levels over the chosen experiments. A hidden state's are spread over [0, 1].
std::vector<Levels> typical_levels(const Ensemble& ensemble, const Observations& observed,
                                   const std::vector<bool>& chosen) {
  const Frame& frame = ensemble.frame;
  const std::vector<ode::Course> courses = courses_of(ensemble.data, frame, plan_of(ensemble.data));
  std::vector<Levels> all(frame.sources());
  for (std::size_t source = 0; source < all.size(); ++source) {
    std::vector<double> values;
    for (std::size_t e = 0; e < chosen.size(); ++e) {
      for (std::size_t row = observed.first_row[e]; chosen[e] && row < observed.first_row[e + 1];
           ++row) {
        if (source < frame.signals()) values.push_back(observed.means(row, source));
        if (source >= frame.states.size()) {
          values.push_back(courses[e].phases.back().inputs[source - frame.states.size()]);
        }
      }
    }
    for (std::size_t q = 0; q < Levels().size(); ++q) {
      const double probability = (static_cast<double>(q) + 0.5) / Levels().size();
      const double level = quantile(values, probability);
      all[source][q] = is_missing(level) ? probability : std::clamp(level, 0.0, 1.0);
    }
  }
  return all;
}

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
  if (std::ranges::count(chosen, true) == 0) {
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
  std::vector<double> hills;
  for (const ode::Regulator& regulator : node.regulators) {
    Levels values = levels[regulator.source];
    for (double& value : values) value = ode::hill(regulator, value);
    hills.push_back(mean(values));
  }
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
Array2<Action> tally_actions(const Ensemble& ensemble, const Observations& observed,
                             const std::optional<std::string>& context) {
  const std::vector<Levels> levels =
      typical_levels(ensemble, observed, std::vector<bool>(observed.experiments(), true));
  const std::vector<Levels> context_levels =
      context ? typical_levels(ensemble, observed, experiments_under(ensemble, *context)) : levels;
  Array2<Action> actions(ensemble.frame.sources(), ensemble.frame.states.size());
  for (const Member& member : ensemble.members) {
    for (std::size_t i = 0; i < member.model.nodes.size(); ++i) {
      const ode::Node& node = member.model.nodes[i];
      const std::vector<Influence> overall = influences(node, levels);
      const std::vector<Influence> local = context ? influences(node, context_levels) : overall;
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

/// Sources x states, summed over members.
struct Support {
  Matrix holders;
  /// Gains add up as square roots, so that many members count for more than one large gain.
  Matrix gains;
};

Support tally_support(const Ensemble& ensemble, std::span<const std::size_t> members) {
  const Matrix zeros(ensemble.frame.network_sources(), ensemble.frame.states.size());
  Support support{zeros, zeros};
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
        ++support.holders(source, i);
        support.gains(source, i) += std::sqrt(sum);
      }
    }
  }
  return support;
}

Support tally_support(const Ensemble& ensemble) {
  std::vector<std::size_t> all(ensemble.members.size());
  std::iota(all.begin(), all.end(), 0);
  return tally_support(ensemble, all);
}

/// Empty where the members alone give the scores.
Matrix lagged_hints(const Ensemble& ensemble, const Observations& observed) {
  return ensemble.constrained ? Matrix() : lagged_correlations(observed);
}

Matrix score_edges(const Recipe& recipe, Matrix gains, std::size_t members, const Matrix& lagged) {
  for (double& gain : gains.flat()) gain /= static_cast<double>(members);
  if (lagged.rows() > 0) add_circumstantial_scores(gains, lagged, recipe.network);
  return gains;
}

}  // namespace

data::Network infer_network(const Ensemble& ensemble, const std::optional<std::string>& context) {
  const Frame& frame = ensemble.frame;
  data::Network network;
  for (std::size_t source = 0; source < frame.network_sources(); ++source) {
    // A stimulus that is also measured is two sources, which need two names.
    const std::string& name = frame.source_name(source);
    network.nodes.push_back(frame.source_of(name) == source ? name : "TR:" + name);
  }
  const Observations observed = observe(cleaned(ensemble.data, frame), frame.scales);
  const Array2<Action> actions = tally_actions(ensemble, observed, context);
  auto [holders, gains] = tally_support(ensemble);
  for (std::size_t i = 0; i < gains.flat().size(); ++i) {
    gains.flat()[i] *= actions.flat()[i].relevance();
  }
  const std::size_t members = ensemble.members.size();
  const Matrix scores =
      score_edges(ensemble.recipe, std::move(gains), members, lagged_hints(ensemble, observed));
  network.edges.reserve(scores.flat().size() - std::ranges::count(scores.flat(), 0));
  for (const std::size_t cell : highest_first(scores.flat())) {
    if (holders.flat()[cell] == 0 && scores.flat()[cell] == 0) continue;
    network.edges.push_back({network.nodes[cell / scores.columns()],
                             network.nodes[cell % scores.columns()], scores.flat()[cell],
                             actions.flat()[cell].sign(),
                             holders.flat()[cell] / static_cast<double>(members)});
  }
  return network;
}

PartScores::PartScores(const Ensemble& ensemble)
    : ensemble_(ensemble),
      lagged_(lagged_hints(
          ensemble, observe(cleaned(ensemble.data, ensemble.frame), ensemble.frame.scales))) {}

Matrix PartScores::operator()(std::span<const std::size_t> members) const {
  return score_edges(ensemble_.recipe, tally_support(ensemble_, members).gains, members.size(),
                     lagged_);
}

}  // namespace sigweave::seldom
