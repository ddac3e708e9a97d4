#include "workflows/disagreement.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "evaluate/next_experiments.hpp"
#include "ode/sketch.hpp"
#include "pbtn/forecast.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"

namespace sigweave::workflows {
namespace {

seldom::Plan part_of(const seldom::Plan& plan, std::span<const std::size_t> trials) {
  seldom::Plan part{plan.treatments};
  for (const std::size_t t : trials) part.trials.push_back(plan.trials[t]);
  return part;
}

std::vector<ode::Sketch> sketch_panel(const seldom::Ensemble& ensemble,
                                      const seldom::Plan& sample) {
  constexpr double tolerance = 0.25;  // of the noise, for a member's worst signal
  std::vector<double> tolerances = ensemble.frame.noise;
  for (double& noise : tolerances) noise *= tolerance;
  const std::vector<ode::Course> courses =
      seldom::courses_of(ensemble.data, ensemble.frame, sample);
  return on_threads(std::min(panel_size, ensemble.members.size()), [&](std::size_t m) {
    return ode::Sketch(seldom::with_new_drugs(ensemble, ensemble.members[m], sample), courses,
                       tolerances);
  });
}

// The square matrices of the courses, one under the other.
Matrix stacked_disagreements(std::span<const ode::Sketch> panel,
                             std::span<const ode::Course> courses, std::span<const double> noise) {
  std::vector<Array2<float>> predictions;
  predictions.reserve(courses.size());
  for (const ode::Course& course : courses)
    predictions.emplace_back(panel.size(), course.times.size() * noise.size(), missing);
  for (std::size_t m = 0; m < panel.size(); ++m) {
    const std::optional<Matrix> states = panel[m](courses);
    for (std::size_t c = 0, row = 0; states && c < courses.size(); ++c) {
      auto next = predictions[c].row(m).begin();
      for (std::size_t t = 0; t < courses[c].times.size(); ++t)
        next = std::ranges::transform(states->row(row++), noise, next, std::divides<float>()).out;
    }
  }
  Matrix stack(courses.size() * panel.size(), panel.size());
  auto next = stack.flat().begin();
  for (const Array2<float>& course : predictions) {
    const Matrix products = evaluate::disagreement(course);
    next = std::ranges::copy(products.flat(), next).out;
  }
  return stack;
}

std::vector<Matrix> disagreements_of(const seldom::Ensemble& ensemble,
                                     std::span<const ode::Sketch> panel, const seldom::Plan& all,
                                     const seldom::Mapper& map) {
  constexpr std::ptrdiff_t together = 48;  // one sweep of the grid
  std::vector<Matrix> stacks =
      map((all.trials.size() + together - 1) / together, [&](std::size_t job) {
        const auto first = all.trials.begin() + static_cast<std::ptrdiff_t>(job) * together;
        const seldom::Plan part{all.treatments,
                                {first, first + std::min(together, all.trials.end() - first)}};
        return stacked_disagreements(panel, seldom::courses_of(ensemble.data, ensemble.frame, part),
                                     ensemble.frame.noise);
      });
  const std::size_t size = panel.size();
  std::vector<Matrix> each;
  for (Matrix& stack : stacks) {
    for (std::size_t row = 0; row < stack.rows(); row += size) {
      std::copy_n(&stack(row, 0), size * size, each.emplace_back(size, size).flat().begin());
    }
    stack = {};
  }
  return each;
}

}  // namespace

std::vector<Matrix> disagreements(const seldom::Ensemble& ensemble, const data::Dataset& candidates,
                                  std::size_t batch, const seldom::Mapper& map) {
  const seldom::Plan all = seldom::plan_of(candidates);
  const seldom::Plan sample = part_of(all, ode::sketch_sample(all.trials.size()));
  std::vector<Matrix> each = disagreements_of(ensemble, sketch_panel(ensemble, sample), all, map);
  if (sample.trials.empty() || each.empty()) return each;

  const std::vector<ode::Sketch> exact = sketch_panel(ensemble, {all.treatments});
  const auto rank = [&] {
    std::vector<std::size_t> order;
    for (const evaluate::Suggestion& next : evaluate::rank_experiments(each, batch))
      order.push_back(next.candidate);
    return order;
  };
  ode::confirm_leaders(batch, rank, [&](std::span<const std::size_t> leaders) {
    std::vector<Matrix> redone =
        disagreements_of(ensemble, exact, part_of(all, leaders), seldom::map_on_threads);
    for (std::size_t i = 0; i < leaders.size(); ++i) each[leaders[i]] = std::move(redone[i]);
  });
  return each;
}

std::vector<Matrix> disagreements(const pbtn::Posterior& posterior,
                                  const data::Dataset& candidates) {
  const double misreading = std::max(posterior.marginals[posterior.layout().misreading()].mean,
                                     pbtn::Model::least_misreading);
  std::vector<Matrix> each;
  for (const seldom::Trial& trial : seldom::plan_of(candidates).trials) {
    const std::vector<Matrix> by_time = pbtn::forecast(
        posterior, candidates.treatments, trial.schedule.front().doses, trial.times, panel_size);
    const std::size_t nodes = posterior.problem.nodes.size();
    Array2<float> predictions(by_time.front().rows(), by_time.size() * nodes);
    for (std::size_t i = 0; i < predictions.columns(); ++i) {
      if (posterior.problem.kinds[i % nodes] != pbtn::NodeKind::measured) continue;
      std::vector<double> chances = by_time[i / nodes].column(i % nodes);
      double noise = 0;
      for (double& chance : chances) {
        chance = std::lerp(misreading, 1 - misreading, chance);
        noise += chance * (1 - chance) / chances.size();
      }
      for (std::size_t d = 0; d < chances.size(); ++d)
        predictions(d, i) = chances[d] / std::sqrt(noise);
    }
    each.push_back(evaluate::disagreement(predictions));
  }
  return each;
}

}  // namespace sigweave::workflows
