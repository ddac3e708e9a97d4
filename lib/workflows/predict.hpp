#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/output.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

struct PredictOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  DesignInput design;
  /// In place of a design or conditions: doses that change over time, read at the design's times.
  std::filesystem::path schedule;

  Output out;
  /// A tidy table of the estimates with their bands; empty for none.
  std::filesystem::path bands;
  /// A tidy table of each row against its control; empty for none.
  std::filesystem::path effects;
  bool raw = false;
  std::optional<std::size_t> member;
  /// Start from the design's own time-zero values.
  bool use_initial = false;
};

void run_predict(const Context& context, const PredictOptions& options);

}  // namespace sigweave::workflows
