#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "data/network.hpp"
#include "pbtn/convergence.hpp"
#include "pbtn/draws.hpp"
#include "pbtn/settings.hpp"

namespace sigweave::pbtn {

/// One parameter's posterior. The diagnostics are NaN for a parameter that is fixed.
struct Marginal {
  double mean = 0;
  double median = 0;
  /// The central 95%.
  double lower = 0;
  double upper = 0;
  /// The shares of samples over delta, and under -delta.
  double positive = 0;
  double negative = 0;
  /// By the run's `EdgeScore`.
  double score = 0;
  double rhat = 0;
  double effective_samples = 0;
  double brooks_gelman = 0;
  /// Whether it is an edge whose posterior is about its prior.
  bool unknown = false;

  double probability() const { return positive + negative; }
  /// 0 unless one sign has four fifths of the samples that hold the edge.
  int sign() const { return (positive > 4 * negative ? 1 : 0) - (negative > 4 * positive ? 1 : 0); }
};

/// The worst over all parameters.
struct Diagnostics {
  bool converged = false;
  double rhat = 0;
  double effective_samples = 0;
  double brooks_gelman = 0;
  /// Over the parameters of highest R-hat, 64 at most.
  double multivariate_brooks_gelman = 0;
  Agreement sets;
};

/// A family of similar networks among the samples.
struct Cluster {
  double probability = 0;
  /// Sources x targets: the median weight, and the share of its samples that hold the edge.
  Matrix median;
  Matrix support;
};

/// What a run found. With no draws yet, it has no marginals or clusters either.
struct Posterior {
  /// Its nodes, kinds and times; the series are not stored.
  Problem problem;
  /// A value a signal of the data.
  Thresholds thresholds;
  double gamma = 1;
  double delta = 1;
  EdgeScore score = EdgeScore::probability;
  std::uint64_t generations = 0;
  Tally crossovers, migrations;

  Draws draws;
  /// By `layout()`.
  std::vector<Marginal> marginals;
  /// Likewise, and blank but for edges. There are none if edges are called by their medians.
  std::vector<data::Belief> beliefs;
  Diagnostics diagnostics;
  /// The most probable first. The samples that are in none make up the rest of the probability.
  std::vector<Cluster> clusters;

  Layout layout() const { return Layout::of(problem); }
  /// Of an edge of `network_of`.
  const Marginal& weight(const data::Edge& edge) const;
  void count_exchanges(std::span<const Slot> slots);
  /// "A -> B", "basal B", "start B", "steps to time 12" or "misreading".
  std::string parameter_name(std::size_t index) const;
};

/// Every edge that the samples give a score, the highest first. `frequency` is its probability.
data::Network network_of(const Posterior& posterior);

/// The score from which an edge is called: a probability of 0.7, or as in the paper 0.65 of the
/// largest median.
double edge_threshold(const Posterior& posterior);

/// The edges that over 40% of a cluster's samples hold, as the paper draws them. `score` is the
/// magnitude of the median weight, and `frequency` the support.
data::Network network_of(const Posterior& posterior, const Cluster& cluster);

}  // namespace sigweave::pbtn
