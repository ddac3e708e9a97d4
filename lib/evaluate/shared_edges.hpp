#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/network.hpp"

namespace sigweave::evaluate {

struct CalledNetwork {
  data::Network network;
  /// The sureness from which an edge is called.
  double threshold = 0;
};

/// Over the networks that have both of the edge's nodes.
enum class Agreement {
  shared,    ///< all call it
  opposite,  ///< all call it, but some as activating and some as inhibiting
  differs,   ///< some call it, and some give it under a quarter of their threshold
  unclear,   ///< some call it and the rest nearly do, or only one has its nodes
};

struct SharedEdge {
  std::string source;
  std::string target;
  Agreement agreement = Agreement::unclear;
  /// One a network; the score and sureness are NaN where a node is absent.
  std::vector<double> scores;
  std::vector<double> sureness;
  std::vector<int> signs;
};

/// Every edge that some network calls, by agreement, and then the surest on average first.
std::vector<SharedEdge> compare_networks(std::span<const CalledNetwork> networks);

}  // namespace sigweave::evaluate
