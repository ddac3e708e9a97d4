#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pbtn/settings.hpp"

namespace sigweave::pbtn {

/// The words for an enum's values.
template <class Enum>
using Words = std::vector<std::pair<std::string, Enum>>;

inline const Words<Protocol> protocol_words{{"fast", Protocol::fast}, {"paper", Protocol::paper}};

/// Both ends are allowed.
struct Range {
  double low, high;
};

/// Every setting that decides a run's samples, by its option's name, for the command line and the
/// result file alike. `list` has number(name, field, range, help), flag(name, field, help) and
/// choice(name, field, words, help).
void list_settings(auto& settings, auto& list) {
  constexpr Range positive{1e-3, 1e3}, share{0, 0.999}, inner_share{1e-3, 0.999};
  list.choice("discretise", settings.thresholds.rule,
              Words<Discretisation>{{"auto", Discretisation::automatic},
                                    {"split", Discretisation::split},
                                    {"controls", Discretisation::controls}},
              "cut a signal where it splits best, or midway between its controls; auto splits "
              "those that have two clear groups");
  list.flag("drop-outliers", settings.thresholds.drop_outliers,
            "take a reading far outside all others of its signal as missing");
  list.flag("graded", settings.problem.graded, "count a value near its threshold for less");
  list.choice("receptors", settings.problem.receptors,
              Words<Receptors>{{"held", Receptors::held}, {"modelled", Receptors::modelled}},
              "what becomes of a node that is never read as off");

  auto& model = settings.model;
  list.number("gamma", model.gamma, positive, "the steepness of a node's response");
  list.number("edge-q", model.q, {0.1, 10}, "the shape q of the weights' prior");
  list.number("edge-s", model.s, positive, "its width s; auto is 0.7, and less above 7 nodes");
  list.number("activating", model.activating, inner_share, "the prior share of positive weights");
  list.number("prior-weight", model.prior_weight, positive, "the mean weight of a --prior edge");
  list.flag("self-edges", model.self_edges, "let a node act on itself");
  list.number("basal-rate", model.basal_rate, positive, "r0 of the basal weights' gamma prior");
  list.number("basal-shape", model.basal_shape, {0.5, 1e3}, "its shape s0");
  list.number("constitutive", model.constitutive, share,
              "the prior share of positive basal weights");
  list.number("receptor-share", model.receptor_share, share,
              "the prior share of nodes that are always on, with no parents");
  list.number("steps-n", model.steps_n, {1, 200}, "n of the binomial prior on an interval's steps");
  list.number("steps-p", model.steps_p, inner_share, "its p");
  list.number("misreading", model.misreading, {0, 0.5},
              "the chance that a reading is wrong; auto learns it");
  list.flag("learn-start", model.learn_start, "learn each node's chance of starting on");

  list.choice("likelihood", settings.likelihood,
              Words<LikelihoodKind>{{"paths", LikelihoodKind::paths},
                                    {"exact", LikelihoodKind::exact},
                                    {"particles", LikelihoodKind::particles}},
              "sample the unseen states, sum over them, or simulate them");
  list.number("particles", settings.particles, {1, 1e4}, "simulations a series");

  auto& population = settings.population;
  list.number("sets", population.sets, {2, 64}, "sets of subpopulations, which never meet");
  list.number("subpopulations", population.subpopulations, {1, 64}, "in each set");
  list.number("chains", population.chains, {1, 64}, "in each subpopulation");
  list.number("temperatures", population.temperatures, {1, 128},
              "copies of each subpopulation, which heed the readings less and less");
  list.number("least-heat", population.least_heat, {1e-3, 1}, "the readings' weight in the last");
  list.number("sweeps", population.sweeps, {0, 1e3},
              "over all parameters in a generation; 0 mutates just one");
  list.number("crossover", population.crossover, {0, 1}, "its chance in each generation");
  list.number("migration", population.migration, {0, 1}, "its chance in each generation");
  list.number("warm-up", population.warm_up, {0, 1e9}, "generations that are never kept");
  list.number("first-heat", population.first_heat, {1e-3, 1},
              "the readings' weight as the warm-up begins");
  list.number("seed", population.seed, {0, 2e19}, "of all random numbers");

  list.number("delta", settings.delta, positive, "the least |w| that counts as an edge");
  list.choice(
      "score", settings.score,
      Words<EdgeScore>{{"probability", EdgeScore::probability}, {"median", EdgeScore::median}},
      "rank edges by the chance that |w| is over delta, or by |median w|");
}

}  // namespace sigweave::pbtn
