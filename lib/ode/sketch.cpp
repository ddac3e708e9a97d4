#include "ode/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "ode/grid/from_courses.hpp"
#include "ode/grid/loss.hpp"

namespace sigweave::ode {
namespace {

constexpr std::size_t sample_size = 16;
constexpr std::size_t first_steps = 3;
/// Much beyond this, CVODE is as quick.
constexpr std::size_t most_steps = 192;
/// No grid holds the phase of a long oscillation. The finest may miss by this many tolerances.
constexpr double oscillation_allowance = 8;

/// Without the effects of drugs, and the edges of inputs, that none of the courses has.
Model for_courses(Model model, std::span<const Course> courses) {
  Phase totals = courses.front().phases.front();
  for (const Course& course : courses) {
    for (const Phase& phase : course.phases) {
      for (const auto levels : {&Phase::doses, &Phase::inputs})
        std::ranges::transform(totals.*levels, phase.*levels, (totals.*levels).begin(),
                               std::plus());
    }
  }
  std::erase_if(model.effects,
                [&](const Effect& effect) { return totals.doses[effect.drug] == 0; });
  const std::size_t nodes = model.nodes.size();
  for (Node& node : model.nodes) {
    for (std::size_t j = node.regulators.size(); j-- > 0;) {
      const std::size_t source = node.regulators[j].source;
      if (source >= nodes && totals.inputs[source - nodes] == 0) remove_regulator(node, j);
    }
  }
  return model;
}

/// The worst node's root mean square error, over its tolerance.
double worst_error(const Matrix& states, const Matrix& exact, std::span<const double> tolerances) {
  std::vector<double> sums(tolerances.size());
  for (std::size_t row = 0; row < exact.rows(); ++row) {
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] += square((states(row, i) - exact(row, i)) / tolerances[i]);
  }
  return std::sqrt(std::ranges::max(sums) / static_cast<double>(exact.rows()));
}

/// An error often shows long after the interval that caused it. So all intervals are refined
/// together, and then each gives back the steps that it can spare. Empty when no grid will do.
template <class Error>
std::vector<Interval> choose_intervals(const std::vector<double>& knots, Error error_of) {
  constexpr double headroom = 0.7;  // for the courses that are not in the sample
  std::size_t steps = first_steps;
  double error = error_of(intervals_between(knots, steps));
  while (error > headroom && steps < most_steps)
    error = error_of(intervals_between(knots, steps *= 2));
  if (!(error <= oscillation_allowance)) return {};
  std::vector<Interval> intervals = intervals_between(knots, steps);
  constexpr std::size_t most_trials = 16;  // each is a whole sweep, so many intervals go in runs
  const std::size_t run = (intervals.size() + most_trials - 1) / most_trials;
  for (; steps > first_steps; steps /= 2) {
    for (std::size_t first = 0; first < intervals.size(); first += run) {
      std::vector<Interval> tried = intervals;
      for (Interval& interval :
           std::span(tried).subspan(first, std::min(run, tried.size() - first))) {
        if (interval.steps == steps) interval = {interval.step * 2, steps / 2};
      }
      if (tried != intervals && error_of(tried) <= std::max(headroom, 1.1 * error))
        intervals = std::move(tried);
    }
  }
  return intervals;
}

}  // namespace

std::vector<std::size_t> sketch_sample(std::size_t count) {
  if (count <= 4 * sample_size) return {};
  // Multiples of the golden ratio spread evenly, and keep in step with no period of a design.
  std::vector<std::size_t> sample(sample_size);
  for (std::size_t k = 0; k < sample_size; ++k) {
    sample[k] = count - 1 - static_cast<std::size_t>(std::fmod(k * std::numbers::phi, 1) * count);
  }
  return sample;
}

void confirm_leaders(std::size_t leaders, const std::function<std::vector<std::size_t>()>& rank,
                     const std::function<void(std::span<const std::size_t>)>& confirm) {
  std::set<std::size_t> confirmed;
  const auto is_confirmed = [&](std::size_t item) { return confirmed.contains(item); };
  // A margin that doubles keeps the rounds few, however many items are nearly tied.
  for (std::size_t margin = 4;; margin *= 2) {
    std::vector<std::size_t> first = rank();
    leaders = std::min(leaders, first.size());
    if (std::ranges::all_of(std::span(first).first(leaders), is_confirmed)) return;
    first.resize(std::min(leaders + margin, first.size()));
    std::erase_if(first, is_confirmed);
    confirm(first);
    confirmed.insert(first.begin(), first.end());
  }
}

Sketch::Sketch(Model model, std::span<const Course> sample, std::span<const double> tolerances)
    : model_(std::move(model)), knots_(knots_of(sample)) {
  if (sample.empty() || !std::ranges::all_of(sample, [&](const Course& c) { return covers(c); }))
    return;
  const std::optional<Matrix> exact = simulate(model_, sample, {.tolerance = 1e-5});
  if (!exact) return;
  intervals_ = choose_intervals(knots_, [&](const std::vector<Interval>& tried) {
    return worst_error(on_grid(sample, tried), *exact, tolerances);
  });
}

std::optional<Matrix> Sketch::operator()(std::span<const Course> courses) const {
  if (intervals_.empty() || courses.empty() ||
      !std::ranges::all_of(courses, [&](const Course& course) { return covers(course); })) {
    return simulate(courses.empty() ? model_ : for_courses(model_, courses), courses,
                    {.tolerance = 1e-5});
  }
  return on_grid(courses, intervals_);
}

bool Sketch::covers(const Course& course) const {
  const auto is_knot = [&](double time) { return std::ranges::binary_search(knots_, time); };
  const auto is_switch = [&](const Phase& phase) {
    return phase.onsets.empty() &&
           (phase.start == knots_.front() || std::ranges::count(knots_, phase.start) == 2);
  };
  return course.phases.front().start == knots_.front() &&
         std::ranges::all_of(course.phases, is_switch) &&
         std::ranges::all_of(course.times, is_knot);
}

std::size_t Sketch::interval_at(double time) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(knots_, time) - knots_.begin());
}

Matrix Sketch::on_grid(std::span<const Course> courses,
                       const std::vector<Interval>& intervals) const {
  const Model model = for_courses(model_, courses);
  const std::size_t nodes = model.nodes.size();
  LaneTable initial(1, nodes, courses.size(), static_cast<float>(missing));
  std::size_t rows = 0;
  for (std::size_t e = 0; e < courses.size(); rows += courses[e++].times.size()) {
    for (std::size_t i = 0; i < courses[e].initial.size(); ++i)
      initial(0, i)[e] = static_cast<float>(courses[e].initial[i]);
  }
  // Each phase is a grid of its own, from one step of length zero to the next.
  std::vector<LaneTable> phases;
  std::vector<const float*> ends;
  for (std::size_t first = 0, end = 1; first < intervals.size(); first = end++) {
    while (end < intervals.size() && knots_[end] > knots_[end - 1]) ++end;
    const Grid grid = grid_of(courses, std::span(knots_).subspan(first, end - first),
                              {intervals.data() + first, intervals.data() + end});
    const LaneTable& states =
        phases.emplace_back(grid_states(model, grid, initial, Keep::interval_ends));
    for (std::size_t k = 0; k < states.rows(); ++k) ends.push_back(states(k, 0));
    std::copy_n(ends.back(), nodes * initial.stride(), initial(0, 0));
  }
  Matrix states(rows, nodes);
  double* next = states.flat().data();
  for (std::size_t e = 0; e < courses.size(); ++e) {
    for (const double time : courses[e].times) {
      const float* lane = ends[interval_at(time)] + e;
      for (std::size_t i = 0; i < nodes; ++i) *next++ = lane[i * initial.stride()];
    }
  }
  return states;
}

}  // namespace sigweave::ode
