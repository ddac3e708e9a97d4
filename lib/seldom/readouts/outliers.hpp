#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/scale.hpp"

namespace sigweave::seldom {

/// One reading's place in a `Dataset`.
struct Reading {
  std::size_t experiment = 0;
  std::size_t sample = 0;
  std::size_t signal = 0;

  auto operator<=>(const Reading&) const = default;
};

/// The single readings that lie over `cutoff` standard deviations of the noise from where their
/// replicates, or else the rest of the data, put them. Without replicates a response cannot be told
/// from a slip by its size alone, so it must also be unlike anything else that was seen.
std::vector<Reading> find_outliers(const data::Dataset& data, std::span<const Scale> links,
                                   double cutoff);

}  // namespace sigweave::seldom
