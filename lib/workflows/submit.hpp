#pragma once

#include <filesystem>
#include <string>

#include "base/output.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

struct SubmitOptions {
  /// Trained on one of the challenge's five data sets.
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  /// A folder.
  Output out;
  std::string team = "sigweave";
};

/// Writes the run's networks and predictions in the HPN-DREAM challenge's formats.
void write_submission(const Context& context, const SubmitOptions& options);

}  // namespace sigweave::workflows
