#pragma once

#include <filesystem>
#include <string>

#include "workflows/log.hpp"

namespace sigweave::workflows {

/// The table of HPN-DREAM's four scores, for the submission files under `entry`. The challenge's
/// training files and answers are found by name, at any depth under `challenge`. Whatever lacks its
/// entry or its answer is named in a warning and left out of the table's means.
std::string score_challenge(Log& log, const std::filesystem::path& entry,
                            const std::filesystem::path& challenge, char separator);

}  // namespace sigweave::workflows
