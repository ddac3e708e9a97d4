#pragma once

#include <cstddef>

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// What the data make of an edge: a probability of 0.8 or more, of 0.2 or less, or one between; or
/// else about what it was before any data.
enum class Certainty { certain, unlikely, undecided, unknown };

Certainty certainty_of(double probability, bool unknown);

/// Of every edge that the model allows.
struct Certainties {
  std::size_t certain = 0, unlikely = 0, undecided = 0, unknown = 0;

  std::size_t all() const { return certain + unlikely + undecided + unknown; }
  /// The share that is certain or unlikely.
  double settled() const {
    return static_cast<double>(certain + unlikely) / static_cast<double>(all());
  }
};

Certainties count_certainties(const Posterior& posterior);

}  // namespace sigweave::pbtn
