#pragma once

#include <vector>

#include "data/network.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// What the data make of an edge of a given network.
enum class Standing {
  /// It is called.
  supported,
  /// Something upstream moves, and the members all but switch the edge off, as nothing downstream
  /// follows with its sign.
  contradicted,
  /// Nothing moves its source, or no signal is read downstream of it.
  source_still,
  target_unread,
  /// It is not called, though the data allow it: other edges may do its work.
  undecided,
};

struct GivenEdge {
  /// With the given sign.
  data::Edge edge;
  Standing standing = Standing::undecided;
};

/// One for each edge of `judged`, the network of a run that was `given` one, in its order.
std::vector<GivenEdge> judge_given_edges(const Ensemble& ensemble, const data::Network& given,
                                         const data::Network& judged, double threshold);

}  // namespace sigweave::seldom
