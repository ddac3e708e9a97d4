#pragma once

#include "pbtn/settings.hpp"
#include "workflows/validate.hpp"

namespace sigweave::workflows {

/// Cross-validates D-PBTN, and writes a row for each part left out and each signal. Of `options` it
/// takes the files and the folds. The thresholds, which define on and off, come from all the data.
void validate_pbtn(const Context& context, const ValidateOptions& options,
                   const pbtn::Settings& settings);

}  // namespace sigweave::workflows
