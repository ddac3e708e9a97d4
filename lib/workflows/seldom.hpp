#pragma once

#include <cstddef>

#include "base/output.hpp"
#include "workflows/seldom_inputs.hpp"

namespace sigweave::workflows {

struct SeldomOptions {
  SeldomInputs inputs;
  Output out;
  bool resume = false;
  std::size_t members = 100;
  /// The run trains the members from `part * members` on, so that parts can be merged.
  std::size_t part = 0;
};

/// Throws Stopped, having saved, when a signal ends it early.
void run_seldom(const Context& context, const SeldomOptions& options);
/// The same for inputs that every rank has already.
void train_seldom(const Context& context, const SeldomProblem& problem,
                  const SeldomOptions& options);

}  // namespace sigweave::workflows
