#pragma once

#include <span>
#include <vector>

#include "pbtn/posterior.hpp"
#include "store/result.hpp"

// The group /pbtn of a result file. docs/result-file.md gives the layout.

namespace sigweave::store {

/// `slots` are the chains' last states, from which the run can go on.
void write_posterior(const Group& root, const pbtn::Posterior& posterior,
                     std::span<const pbtn::Slot> slots);

enum class Samples { read, skip };

/// Throws InputError for the result of another method, or of a run that stopped in its warm-up.
pbtn::Posterior read_posterior(const Result& result, Samples samples = Samples::read);

/// Where a run stands after some generation.
struct Checkpoint {
  std::uint64_t generation = 0;
  std::vector<pbtn::Slot> slots;
  std::vector<pbtn::Record> records;
};

Checkpoint read_checkpoint(const Result& result);

}  // namespace sigweave::store
