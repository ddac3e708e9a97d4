#pragma once

#include <filesystem>
#include <string>

#include "base/output.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

struct TreatmentsOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  Output out;
};

/// A row for each treatment of a SELDOM run: its half-dose, and what it does beside its targets.
void write_treatments(const Context& context, const TreatmentsOptions& options);

}  // namespace sigweave::workflows
