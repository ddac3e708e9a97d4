#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "data/scale.hpp"

namespace sigweave::data {

/// One reading's place in a `Dataset`.
struct Place {
  std::size_t experiment = 0;
  std::size_t sample = 0;
  std::size_t signal = 0;

  bool operator==(const Place&) const = default;
};

/// The single readings that lie over `cutoff` standard deviations of the noise from where their
/// replicates, or else the rest of the data, put them. Without replicates a response cannot be told
/// from a slip by its size alone, so it must also be unlike anything else that was seen.
std::vector<Place> find_outliers(const Dataset& data, std::span<const Scale> links, double cutoff);

}  // namespace sigweave::data
