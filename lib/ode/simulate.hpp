#pragma once

#include <optional>
#include <span>

#include "base/matrix.hpp"
#include "ode/course.hpp"
#include "ode/model.hpp"

namespace sigweave::ode {

struct SolverOptions {
  /// Relative and absolute bound on each step's error, in every state of every experiment.
  double tolerance = 1e-6;
  /// From one time to the next.
  long most_steps = 100000;
};

/// Integrates with CVODE, restarting at each phase: a row a time, course after course, and a
/// column a node. Blocks of courses are OpenMP tasks. Empty when the integration fails.
std::optional<Matrix> simulate(const Model& model, std::span<const Course> courses,
                               const SolverOptions& options = {});

/// The same, but a course that fails is NaN from there on, and leaves the others whole.
Matrix simulate_as_far_as_possible(const Model& model, std::span<const Course> courses,
                                   const SolverOptions& options = {});

}  // namespace sigweave::ode
