#pragma once

#include "base/output.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

struct ReadingsOptions {
  DataInput data;
  Output out;
};

/// Writes the data as a tidy table, a row a reading. A result's also say what its run made of each.
void write_readings(const ReadingsOptions& options);

}  // namespace sigweave::workflows
