#include "ode/grid/from_courses.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace sigweave::ode {

std::vector<double> knots_of(std::span<const Course> courses) {
  std::set<double> times, switches;
  for (const Course& course : courses) {
    times.insert(course.times.begin(), course.times.end());
    for (const Phase& phase : course.phases) switches.insert(phase.start);
  }
  times.insert(switches.begin(), switches.end());
  std::vector<double> knots;
  for (const double time : times)
    knots.insert(knots.end(), !knots.empty() && switches.contains(time) ? 2 : 1, time);
  return knots;
}

Grid grid_of(std::span<const Course> courses, std::span<const double> knots,
             std::vector<Interval> intervals) {
  assert(!courses.empty() && !knots.empty() && knots.size() == intervals.size());
  std::size_t steps = 0;
  for (const Interval& interval : intervals) steps += interval.steps;
  const Phase& any = courses.front().phases.front();
  Grid grid{courses.size(),
            std::move(intervals),
            {steps, any.inputs.size(), courses.size()},
            {1, any.doses.size(), courses.size()},
            static_cast<float>(knots.front())};
  const auto phase_in = [&](std::size_t interval, std::size_t e) -> const Phase& {
    return courses[e].phase_at(knots[interval > 0 ? interval - 1 : 0]);
  };
  for (std::size_t k = 0, step = 0; k < knots.size(); ++k) {
    const std::size_t first = step;
    for (std::size_t e = 0; e < courses.size(); ++e) {
      for (std::size_t i = 0; const double level : phase_in(k, e).inputs)
        grid.log_inputs(first, i++)[e] = log_level(level);
    }
    while (++step < first + grid.intervals[k].steps)
      std::copy(grid.log_inputs(first, 0), grid.log_inputs(first + 1, 0), grid.log_inputs(step, 0));
  }
  for (std::size_t e = 0; e < courses.size(); ++e) {
    for (std::size_t d = 0; const double dose : phase_in(knots.size() - 1, e).doses)
      grid.doses(0, d++)[e] = static_cast<float>(dose);
  }
  return grid;
}

}  // namespace sigweave::ode
