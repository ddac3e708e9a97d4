#pragma once

#include <filesystem>
#include <vector>

#include "evaluate/differences.hpp"
#include "workflows/context.hpp"
#include "workflows/network.hpp"

namespace sigweave::workflows {

struct CompareOptions {
  /// One panel, or several runs.
  std::vector<std::filesystem::path> runs;
  /// Its output applies, and for several runs its context and least score.
  NetworkOptions network;
  /// For each treatment's effect in each line; empty for none.
  std::filesystem::path effects;
  /// A table of the lines' traits; empty for none.
  std::filesystem::path groups;
  double false_discovery_rate = evaluate::usual_discovery_rate;
};

/// Writes the edges that cell lines share and those in which they differ.
void write_comparison(const Context& context, const CompareOptions& options);

}  // namespace sigweave::workflows
