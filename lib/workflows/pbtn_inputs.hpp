#pragma once

#include <filesystem>

#include "pbtn/settings.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// What the commands that sample D-PBTN's posterior start from.
struct PbtnInputs {
  data::Dataset data;
  /// The readings that count as missing, and the data without them.
  std::vector<data::Place> wild;
  data::Dataset sound;
  pbtn::Thresholds thresholds;
  pbtn::Problem problem;
  data::Network prior;
};

/// Without a prior. Throws InputError if the settings do not suit the data.
PbtnInputs pbtn_inputs_of(const data::Dataset& data, const pbtn::Settings& settings);

/// Reads and checks the files, and logs what was assumed. `prior` is empty for none.
PbtnInputs read_pbtn_inputs(Log& log, const DataInput& data, const std::filesystem::path& prior,
                            const pbtn::Settings& settings);

}  // namespace sigweave::workflows
