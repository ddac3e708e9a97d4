#include "pbtn/sample.hpp"

#include <algorithm>

#include "pbtn/summary.hpp"

namespace sigweave::pbtn {

Posterior sample_posterior(const Model& model, const Settings& settings, const MakeLikelihood& make,
                           const std::function<bool()>& should_stop) {
  const std::unique_ptr<Post> post = local_post();
  Population population(model, settings.population, make, *post);
  const Thinning thinning(settings.population, model.layout());
  Posterior posterior{.problem = model.problem(), .draws = {settings.population.sampled()}};
  std::uint64_t& now = posterior.generations;
  for (bool converged = false; !should_stop() && !converged && now < settings.stop.generations;) {
    const std::uint64_t test = next_test(now, settings.population);
    const std::uint64_t until = std::min({now + 1 + now / 50, test, settings.stop.generations});
    posterior.draws.add(evolve(population, now, until, thinning), thinning, until);
    now = until;
    converged =
        now == test && test_convergence(posterior.draws, model.layout(), settings).converged;
  }
  posterior.count_exchanges(population.save());
  summarise(posterior, model, settings);
  return posterior;
}

}  // namespace sigweave::pbtn
