#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "ode/model.hpp"

namespace sigweave::ode {

/// The inputs and drug doses, each in [0, 1], that hold from `start` until the next phase.
struct Phase {
  double start = 0;
  std::vector<double> inputs;
  std::vector<double> doses;
};

/// One experiment to simulate.
struct Course {
  /// A value a node at the first phase's start; NaN, or none at all, takes the node's own.
  std::vector<double> initial;
  /// At least one, sorted by start.
  std::vector<Phase> phases;
  /// Sorted, and not before the first phase.
  std::vector<double> times;

  const Phase& phase_at(double time) const;
};

struct SolverOptions {
  /// Relative and absolute bound on each step's error, in every state of every experiment.
  double tolerance = 1e-6;
};

/// Integrates with CVODE, restarting at each phase: a row a time, course after course, and a
/// column a node. Blocks of courses are OpenMP tasks. Empty when the integration fails.
std::optional<Matrix> simulate(const Model& model, std::span<const Course> courses,
                               const SolverOptions& options = {});

/// The instruction set that the kernels run on, such as "AVX2".
std::string simd_target();
/// Such as "6.4.1".
std::string sundials_version();

}  // namespace sigweave::ode
