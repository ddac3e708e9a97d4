#pragma once

#include <string>

namespace sigweave::app {

/// Every command with its options, as JSON. The Python and R packages are made from it.
std::string program_description();

}  // namespace sigweave::app
