#pragma once

#include <filesystem>
#include <string>

#include "workflows/context.hpp"

namespace sigweave::workflows {

/// A few lines on a result: its method, its data, its called edges, and how it checked itself.
std::string summarise(const Context& context, const std::filesystem::path& run);

}  // namespace sigweave::workflows
