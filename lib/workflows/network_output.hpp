#pragma once

#include "base/output.hpp"
#include "data/network.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// Writes the network in the format of the output's extension, and warns of the signs that this
/// loses. A file gets every digit, and a terminal or a pipe four.
void write_network(Log& log, const Output& out, data::Network network);

}  // namespace sigweave::workflows
