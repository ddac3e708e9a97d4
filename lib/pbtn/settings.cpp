#include "pbtn/settings.hpp"

#include "base/error.hpp"

namespace sigweave::pbtn {

Settings settings_of(Protocol protocol) {
  if (protocol == Protocol::fast) return {};
  return {.protocol = protocol,
          .thresholds = {.rule = Discretisation::controls, .drop_outliers = false},
          .problem = {.graded = false},
          .model = {.gamma = 1.8,
                    .q = 1,
                    .s = 1,
                    .activating = 0.5,
                    .self_edges = true,
                    .basal_rate = 8,
                    .basal_shape = 16,
                    .constitutive = 0,
                    .receptor_share = 0,
                    .misreading = 0,
                    .learn_start = false},
          .likelihood = LikelihoodKind::particles,
          .population = {.subpopulations = 3,
                         .chains = 4,
                         .sweeps = 0,
                         .migration = 0.05,
                         .warm_up = 5000,
                         .first_heat = 1},
          .stop = {.generations = 1'000'000},
          .score = EdgeScore::median};
}

void check(const Settings& settings, const Problem& problem) {
  const PopulationOptions& population = settings.population;
  if (settings.likelihood == LikelihoodKind::exact && problem.nodes.size() > exact_node_limit) {
    throw InputError("the data have {} nodes, which is over the exact likelihood's limit of {}",
                     problem.nodes.size(), exact_node_limit);
  }
  if (settings.likelihood == LikelihoodKind::paths &&
      settings.model.misreading.value_or(1) < 1e-3) {
    throw InputError("sampled paths cannot move unless --misreading is at least 0.001");
  }
  if (settings.stop.generations < population.warm_up + 8) {
    throw InputError("--generations {} leaves too few after a --warm-up of {}",
                     settings.stop.generations, population.warm_up);
  }
  const double copies = settings.likelihood == LikelihoodKind::particles
                            ? static_cast<double>(settings.particles)
                            : settings.model.steps_n * settings.model.steps_p * problem.intervals();
  const double states = copies * problem.nodes.size() * problem.series();
  if (states > state_limit) {
    throw InputError(
        "a chain would hold {:.0f} states (nodes x series x steps or particles), which "
        "is over the limit of {}",
        states, state_limit);
  }
  if (population.slots() > chain_limit) {
    throw InputError("{} chains are over the limit of {}", population.slots(), chain_limit);
  }
}

MakeLikelihood likelihood_maker(const Model& model, const Settings& settings) {
  return [&model, kind = settings.likelihood, particles = settings.particles] {
    if (kind == LikelihoodKind::paths) return path_likelihood(model);
    if (kind == LikelihoodKind::exact) return exact_likelihood(model);
    return particle_likelihood(model, particles);
  };
}

}  // namespace sigweave::pbtn
