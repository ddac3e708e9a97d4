#include "pbtn/merit.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/statistics.hpp"

namespace sigweave::pbtn {

bool Merit::is_far_below(Merit other) const {
  // Chains in one explanation, or in two that share the mass, differ by up to about this much.
  constexpr double roughness = 7;
  return value < other.value - roughness - 2 * std::hypot(error, other.error);
}

// The log mass is the mean log likelihood, less the divergence of the samples from the prior. That
// lies mostly in the weights which the data hold in the prior's tail. The prior's log mass beyond
// such a weight is near its mean log density less that of a typical draw, plus 1.
Merit find_merit(const Model& model, Likelihood& chain, Random& random) {
  constexpr std::size_t looks = 25, sweeps_a_look = 2, particles = 16;
  const Layout& layout = model.layout();
  const Parameters& parameters = chain.parameters();
  const std::unique_ptr<Likelihood> simulation = particle_likelihood(model, particles);
  std::vector<double> fits(looks);
  Matrix log_priors(layout.targets, layout.nodes);
  for (double& fit : fits) {
    mutate(model, chain, {.sweeps = sweeps_a_look}, random);
    simulation->begin(parameters, random);
    fit = simulation->fit_at(1);
    for (const float steps : layout.all_steps(parameters)) {
      fit += model.log_prior_of_steps(static_cast<int>(steps));
    }
    for (std::size_t i = 0; i < layout.targets; ++i) {
      for (std::size_t j = 0; j < layout.nodes; ++j) {
        log_priors(i, j) += model.log_prior_of_weight(j, i, parameters[layout.weight(j, i)]);
      }
    }
  }
  Merit merit{mean(fits), std::sqrt(variance(fits) / looks)};
  for (const double sum : log_priors.flat()) {
    merit.value += std::min(0.0, sum / looks - model.typical_log_prior_of_edge() + 1);
  }
  return merit;
}

}  // namespace sigweave::pbtn
