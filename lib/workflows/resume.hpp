#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "workflows/context.hpp"

namespace sigweave::workflows {

struct ResumeOptions {
  std::filesystem::path run;
  /// The new length, for the result's method. Unset, it is that method's default.
  std::optional<std::size_t> members;
  std::optional<std::uint64_t> generations;
};

/// What `--resume` does, with the data and settings that the result holds.
void resume_run(const Context& context, const ResumeOptions& options);

}  // namespace sigweave::workflows
