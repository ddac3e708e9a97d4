#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "base/output.hpp"
#include "data/treatments.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

struct MembersOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  /// Measurements to predict; empty takes the training data.
  std::filesystem::path test;
  data::TreatmentFacts facts;
  bool log2 = false;
  /// The true network; empty for none.
  std::filesystem::path truth;
  std::size_t resamples = 50;
  /// A folder.
  Output out;
};

/// The SELDOM paper's analyses of an ensemble. Writes members.tsv, each member's scores;
/// sizes.tsv, those of resampled ensembles by size; and summary.tsv, the ensemble's beside its
/// best member's. Predictions are the paper's: the plain median.
void write_member_analysis(const Context& context, const MembersOptions& options);

}  // namespace sigweave::workflows
