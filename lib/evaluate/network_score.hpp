#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "data/network.hpp"
#include "evaluate/ranking.hpp"

namespace sigweave::evaluate {

enum class Direction { directed, undirected };

struct NetworkScoreOptions {
  /// An undirected pair takes the larger of its two scores, and is true if either edge is.
  Direction direction = Direction::directed;
  /// The nodes whose pairs are ranked. Empty takes every node of either network.
  std::vector<std::string> nodes;
};

/// Ranks every pair of distinct nodes by its score in `inferred`, which is 0 where that has no
/// edge. A pair is true when `truth` gives it a score above 0. Signs are not compared.
Ranking score_network(const data::Network& inferred, const data::Network& truth,
                      const NetworkScoreOptions& options = {});

/// The outcome, over the same pairs, of calling the edges whose sureness reaches `threshold`.
CurvePoint score_calls(data::Network inferred, double threshold, const data::Network& truth,
                       const NetworkScoreOptions& options = {});

/// The edges behind `score_calls`.
struct CallOutcomes {
  /// Called, and known. `wrong_sign` has those whose two signs are opposite.
  std::vector<data::Edge> right, wrong_sign;
  /// Called, and not known. `reversed` has those that are known the other way round.
  std::vector<data::Edge> wrong, reversed;
  /// Known, and not called.
  std::vector<data::Edge> missed;
};
CallOutcomes sort_calls(const data::Network& called, const data::Network& truth,
                        Direction direction);

/// The edge scores among `nodes`: row regulates column. Edges of other nodes are left out.
Matrix adjacency(const data::Network& network, std::span<const std::string> nodes);

}  // namespace sigweave::evaluate
