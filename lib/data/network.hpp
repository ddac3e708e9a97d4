#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sigweave::data {

/// What a run makes of an edge, beside its rank.
struct Belief {
  double probability = 0;
  /// The same from the data alone.
  double evidence = 0;
  /// How far the target moves as the source rises through its range, with a 95% interval. NaN if
  /// no model holds the edge.
  double effect = 0;
  double effect_lower = 0;
  double effect_upper = 0;
  bool in_prior = false;

  bool operator==(const Belief&) const = default;
};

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
  std::optional<Belief> belief = {};

  /// What an edge is called by: its probability, or without one its score.
  double sureness() const { return belief ? belief->probability : score; }
  bool operator==(const Edge&) const = default;
};

/// An inferred network, a prior or a known truth.
struct Network {
  /// Every node, isolated ones too.
  std::vector<std::string> nodes;
  std::vector<Edge> edges;

  /// All edges have a belief, or none has.
  bool has_beliefs() const { return !edges.empty() && edges.front().belief; }
  bool operator==(const Network&) const = default;
};

/// How many of these edges their probabilities expect to be false.
inline double expected_false(const std::vector<Edge>& edges) {
  double sum = 0;
  for (const Edge& edge : edges) sum += 1 - edge.sureness();
  return sum;
}

}  // namespace sigweave::data
