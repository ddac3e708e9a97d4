#pragma once

#include <cstddef>
#include <vector>

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// How alike the networks of two separate sets of members are, as a mean over a few random splits.
struct Stability {
  /// In each set.
  std::size_t members = 0;
  /// Of the edges' scores.
  double correlation = 0;
  /// The share of either network's called edges that the other calls too.
  double shared_calls = 0;
};

/// For half of the members, a quarter, and so on down to one; empty for a single member.
std::vector<Stability> stability_by_size(const Ensemble& ensemble);

}  // namespace sigweave::seldom
