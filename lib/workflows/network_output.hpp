#pragma once

#include "base/output.hpp"
#include "data/network.hpp"

namespace sigweave::workflows {

/// Writes the network in the format of the output's extension. A file gets every digit, and a
/// terminal or a pipe four.
void write_network(const Output& out, data::Network network);

}  // namespace sigweave::workflows
