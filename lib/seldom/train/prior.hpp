#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"
#include "seldom/train/problem.hpp"

// What the user knows of the network, in the model's terms.

namespace sigweave::seldom {

/// A node's Boolean function: whether each corner is on. Empty leaves the weights free.
using TruthTable = std::vector<bool>;

/// One an edge: the square of its score over the largest, as few of the doubtful edges and long
/// paths hold.
std::vector<double> edge_supports(const data::Network& prior);

/// Sources x states: those, and 0 for the rest.
Matrix prior_support(const Frame& frame, const data::Dataset& data, const data::Network& prior);
inline Matrix prior_support(const Problem& problem) {
  return prior_support(problem.frame, problem.data, problem.settings.prior);
}

/// Sources x states: each edge's sign; 0 where it has none, or both.
Matrix prior_signs(const Problem& problem);

/// One state's place in `Settings::network`.
struct KnownGate {
  std::vector<std::size_t> sources;
  /// An OR of its AND gates and single edges. Empty when an edge has no sign, or there is none.
  TruthTable table;
};

/// One a state. Throws InputError for a node with too many regulators.
std::vector<KnownGate> known_gates(const Problem& problem);
std::vector<TruthTable> truth_tables(const Problem& problem);

}  // namespace sigweave::seldom
