#pragma once

#include <span>
#include <vector>

#include "seldom/screen.hpp"

namespace sigweave::seldom {

struct DrugRanking {
  /// The same for all lines: each drug that any was given, at its highest dose. Where the data have
  /// none, a new inhibitor of each protein.
  std::vector<Candidate> candidates;
  /// For each line, the single drugs under its usual screen, the best first. A line that never read
  /// one of the readouts has none.
  std::vector<std::vector<Hit>> hits;
};

/// `lines` have their blends.
DrugRanking rank_drugs(std::span<const Ensemble> lines, const std::vector<Readout>& readouts);

}  // namespace sigweave::seldom
