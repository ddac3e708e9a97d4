#pragma once

#include <string>
#include <vector>

namespace sigweave::data {

struct Edge {
  std::string source;
  std::string target;
  /// Higher is surer; never negative.
  double score = 1;
  /// +1 activates, -1 inhibits, 0 is mixed or unknown.
  int sign = 0;
  /// The share of ensemble members, or of posterior samples, that hold the edge.
  double frequency = 1;
  /// Edges into one target with the same non-zero gate are the inputs of one AND gate.
  int gate = 0;
  /// Whether the data say nothing of it, so that its score is only what was expected before.
  bool unknown = false;

  bool operator==(const Edge&) const = default;
};

/// An inferred network, a prior or a known truth.
struct Network {
  /// Every node, isolated ones too.
  std::vector<std::string> nodes;
  std::vector<Edge> edges;

  bool operator==(const Network&) const = default;
};

}  // namespace sigweave::data
