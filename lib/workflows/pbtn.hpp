#pragma once

#include <filesystem>

#include "base/output.hpp"
#include "pbtn/settings.hpp"
#include "workflows/context.hpp"
#include "workflows/pbtn_inputs.hpp"

namespace sigweave::workflows {

struct PbtnOptions {
  DataInput data;
  /// Empty for none.
  std::filesystem::path prior;
  pbtn::Settings settings;
  Output out;
  bool resume = false;
};

/// Samples D-PBTN's posterior on all ranks. Throws Stopped, once it has saved, on a signal.
void run_pbtn(const Context& context, const PbtnOptions& options);
/// The same for inputs that every rank has already.
void sample_pbtn(const Context& context, const PbtnInputs& inputs, const PbtnOptions& options);

}  // namespace sigweave::workflows
