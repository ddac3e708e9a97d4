#pragma once

#include <span>
#include <vector>

#include "ode/course.hpp"
#include "ode/grid/grid.hpp"

namespace sigweave::ode {

/// The times at which a grid's intervals end: every time of the courses, and the start of every
/// phase. A start after the first stands twice, before and after the jump in the inputs.
std::vector<double> knots_of(std::span<const Course> courses);

/// A grid with an interval for each of some consecutive knots. The inputs follow the phases. A grid
/// has one set of doses, which are those of its last interval.
Grid grid_of(std::span<const Course> courses, std::span<const double> knots,
             std::vector<Interval> intervals);

}  // namespace sigweave::ode
