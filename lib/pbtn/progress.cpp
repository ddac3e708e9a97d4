#include "pbtn/progress.hpp"

#include <algorithm>
#include <cassert>

#include "pbtn/summary.hpp"

namespace sigweave::pbtn {

Progress::Progress(Problem problem, Thresholds thresholds, const Settings& settings)
    : settings_(settings),
      posterior_{.problem = std::move(problem),
                 .thresholds = std::move(thresholds),
                 .draws = {settings.population.sampled()}},
      thinning_(settings.population, posterior_.layout()) {}

std::uint64_t Progress::next_goal(std::uint64_t longest) {
  if (now() > 0 && now() == next_test(now() - 1, settings_.population)) {
    verdict_ = test_convergence(posterior_.draws, posterior_.layout(), settings_);
  }
  if (is_finished()) return now();
  return std::min(
      {now() + longest, next_test(now(), settings_.population), settings_.stop.generations});
}

void Progress::reach(std::uint64_t generation, std::vector<Record> records) {
  assert(generation > now());
  posterior_.generations = generation;
  posterior_.draws.add(std::move(records), thinning_, generation);
}

const Posterior& Progress::conclude(const Model& model, std::span<const Slot> slots) {
  posterior_.count_exchanges(slots);
  summarise(posterior_, model, settings_);
  return posterior_;
}

Posterior sample_posterior(const Model& model, const Settings& settings, const MakeLikelihood& make,
                           const std::function<bool()>& should_stop) {
  const std::unique_ptr<Post> post = local_post();
  Population population(model, settings.population, make, *post);
  const Thinning thinning(settings.population, model.layout());
  Progress progress(model.problem(), {}, settings);
  for (;;) {
    const std::uint64_t goal = progress.next_goal(1 + progress.now() / 50);
    if (should_stop() || goal == progress.now()) break;
    progress.reach(goal, evolve(population, progress.now(), goal, thinning));
  }
  return progress.conclude(model, population.save());
}

}  // namespace sigweave::pbtn
