#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "base/output.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

struct SuggestOptions {
  /// Of either method.
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  Output out;
  std::size_t batch = 5;
  /// A design file or conditions to choose among; by default `evaluate::untried_experiments`.
  DesignInput candidates;
  /// Whether that default holds pairs of inhibitors too.
  bool pairs = false;
  /// For the batch as a design file; empty for none.
  std::filesystem::path batch_design;
};

void run_suggest(const Context& context, const SuggestOptions& options);

}  // namespace sigweave::workflows
