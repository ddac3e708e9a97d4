#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"
#include "workflows/screen_candidates.hpp"

namespace sigweave::workflows {

struct ScreenOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  Output out;
  /// The readouts.
  std::vector<std::string> lower;
  std::vector<std::string> raise;
  CandidateInput candidates;
  /// Its conditions default to the data's combinations of stimuli, and its times to those after 0.
  DesignInput design;
  bool pairs = true;
  std::optional<double> delay;
  std::size_t best = seldom::Screen().best;
  std::optional<std::size_t> top;
};

/// Reads `--lower` and `--raise`.
std::vector<seldom::Readout> read_readouts(const std::vector<std::string>& lower,
                                           const std::vector<std::string>& raise,
                                           const seldom::Ensemble& ensemble);

void run_screen(const Context& context, const ScreenOptions& options);

}  // namespace sigweave::workflows
