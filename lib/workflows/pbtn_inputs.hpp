#pragma once

#include <filesystem>

#include "pbtn/settings.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// What the commands that sample D-PBTN's posterior start from.
struct PbtnInputs {
  data::Dataset data;
  /// Without its wild readings.
  data::Dataset sound;
  pbtn::Thresholds thresholds;
  pbtn::Problem problem;
  data::Network prior;
};

/// Reads and checks the files, and logs what was assumed. `prior` is empty for none.
PbtnInputs read_pbtn_inputs(Log& log, const DataInput& data, const std::filesystem::path& prior,
                            const pbtn::Settings& settings);

}  // namespace sigweave::workflows
