#include "seldom/advice/disagreement.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "evaluate/next_experiments.hpp"
#include "ode/sketch.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"

namespace sigweave::seldom {
namespace {

Plan part_of(const Plan& plan, std::span<const std::size_t> trials) {
  Plan part{plan.treatments};
  for (const std::size_t t : trials) part.trials.push_back(plan.trials[t]);
  return part;
}

std::vector<ode::Sketch> sketch_panel(const Ensemble& ensemble, std::size_t members,
                                      const Plan& sample) {
  constexpr double tolerance = 0.25;  // of the noise, for a member's worst signal
  std::vector<double> tolerances = ensemble.frame.noise;
  for (double& noise : tolerances) noise *= tolerance;
  const std::vector<ode::Course> courses = courses_of(ensemble.data, ensemble.frame, sample);
  return on_threads(members, [&](std::size_t m) {
    return ode::Sketch(with_new_drugs(ensemble, ensemble.members[m], {sample.treatments}), courses,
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

std::vector<Matrix> disagreements_of(const Ensemble& ensemble, std::span<const ode::Sketch> panel,
                                     const Plan& all, const Mapper& map) {
  constexpr std::ptrdiff_t together = 48;  // one sweep of the grid
  std::vector<Matrix> stacks =
      map((all.trials.size() + together - 1) / together, [&](std::size_t job) {
        const auto first = all.trials.begin() + static_cast<std::ptrdiff_t>(job) * together;
        const Plan part{all.treatments,
                        {first, first + std::min(together, all.trials.end() - first)}};
        return stacked_disagreements(panel, courses_of(ensemble.data, ensemble.frame, part),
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

std::vector<std::size_t> ranked(std::span<const Matrix> each, std::size_t batch) {
  std::vector<std::size_t> order;
  for (const evaluate::Suggestion& next : evaluate::rank_experiments(each, batch))
    order.push_back(next.candidate);
  return order;
}

// The candidates to ask the whole panel about, in order. There is one for each signal, and each
// takes time in proportion to the signals, so this bounds the product. Every rank finds the same.
std::vector<std::size_t> shortlist_of(const Ensemble& ensemble, const Plan& all, std::size_t batch,
                                      Scrutiny scrutiny) {
  constexpr std::size_t scouts = 8, fewest = 200, for_each_pick = 20, most_courses = 80'000;
  const std::size_t kept = std::max(fewest, for_each_pick * std::min(batch, all.trials.size()));
  std::vector<std::size_t> order(all.trials.size());
  std::iota(order.begin(), order.end(), 0);
  if (scrutiny == Scrutiny::all || ensemble.members.size() < 2 * scouts ||
      order.size() < 2 * kept || order.size() * ensemble.frame.signals() < most_courses)
    return order;
  const Plan sample = part_of(all, ode::sketch_sample(order.size()));
  order = ranked(
      disagreements_of(ensemble, sketch_panel(ensemble, scouts, sample), all, map_on_threads),
      batch);
  order.resize(kept);
  std::ranges::sort(order);
  return order;
}

std::vector<Matrix> ask_panel(const Ensemble& ensemble, const Plan& all, std::size_t batch,
                              const Mapper& map) {
  const std::size_t members = std::min(evaluate::panel_size, ensemble.members.size());
  const Plan sample = part_of(all, ode::sketch_sample(all.trials.size()));
  std::vector<Matrix> each =
      disagreements_of(ensemble, sketch_panel(ensemble, members, sample), all, map);
  if (sample.trials.empty() || each.empty()) return each;

  const std::vector<ode::Sketch> exact = sketch_panel(ensemble, members, {all.treatments});
  const auto rank = [&] { return ranked(each, batch); };
  ode::confirm_leaders(batch, rank, [&](std::span<const std::size_t> leaders) {
    std::vector<Matrix> redone =
        disagreements_of(ensemble, exact, part_of(all, leaders), map_on_threads);
    for (std::size_t i = 0; i < leaders.size(); ++i) each[leaders[i]] = std::move(redone[i]);
  });
  return each;
}

}  // namespace

std::vector<Matrix> disagreements(const Ensemble& ensemble, const data::Dataset& candidates,
                                  std::size_t batch, Scrutiny scrutiny, const Mapper& map) {
  const Plan all = plan_of(candidates);
  const std::vector<std::size_t> asked = shortlist_of(ensemble, all, batch, scrutiny);
  std::vector<Matrix> answers = ask_panel(ensemble, part_of(all, asked), batch, map);
  if (answers.empty()) return {};
  std::vector<Matrix> each(all.trials.size());
  for (std::size_t i = 0; i < asked.size(); ++i) each[asked[i]] = std::move(answers[i]);
  return each;
}

}  // namespace sigweave::seldom
