#include "pbtn/posterior.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sigweave::pbtn {
namespace {

/// An edge is called from this probability or, as in the paper, this share of the largest median.
constexpr double calling_probability = 0.7, calling_share_of_largest = 0.65;
/// The paper draws the edges that more than this share of a cluster's samples hold.
constexpr double least_cluster_support = 0.4;

/// `describe(source, target, edge)` fills in each edge, and says whether to keep it.
template <class Describe>
data::Network collect_edges(const Problem& problem, Describe describe) {
  data::Network network{problem.nodes};
  for (std::size_t source = 0; source < problem.nodes.size(); ++source) {
    for (std::size_t target = 0, targets = problem.targets(); target < targets; ++target) {
      data::Edge edge{problem.nodes[source], problem.nodes[target]};
      if (describe(source, target, edge)) network.edges.push_back(edge);
    }
  }
  std::ranges::stable_sort(network.edges, std::greater(), &data::Edge::score);
  return network;
}

}  // namespace

std::string Posterior::parameter_name(std::size_t index) const {
  const Layout places = layout();
  if (index == places.misreading()) return "misreading";
  if (index >= places.steps(0)) {
    return fmt::format("steps to time {}", problem.times[index - places.steps(0) + 1]);
  }
  const std::size_t target = index / places.row_size();
  if (index == places.basal(target)) return "basal " + problem.nodes[target];
  if (index == places.start(target)) return "start " + problem.nodes[target];
  return problem.nodes[index % places.row_size()] + " -> " + problem.nodes[target];
}

const Marginal& Posterior::weight(const data::Edge& edge) const {
  const auto place = [&](const std::string& name) {
    return std::ranges::find(problem.nodes, name) - problem.nodes.begin();
  };
  return marginals.at(layout().weight(place(edge.source), place(edge.target)));
}

double edge_threshold(const Posterior& posterior) {
  if (posterior.score == EdgeScore::probability) return calling_probability;
  const std::vector<data::Edge> edges = network_of(posterior).edges;
  return edges.empty() ? 0 : calling_share_of_largest * edges.front().score;
}

data::Network network_of(const Posterior& posterior) {
  const Layout layout = posterior.layout();
  return collect_edges(posterior.problem, [&](auto source, auto target, data::Edge& edge) {
    const Marginal& weight = posterior.marginals.at(layout.weight(source, target));
    edge.score = weight.score;
    edge.sign = weight.sign();
    edge.frequency = weight.probability();
    edge.unknown = weight.unknown;
    if (!posterior.beliefs.empty()) edge.belief = posterior.beliefs[layout.weight(source, target)];
    return edge.score > 0;
  });
}

data::Network network_of(const Posterior& posterior, const Cluster& cluster) {
  return collect_edges(posterior.problem, [&](auto source, auto target, data::Edge& edge) {
    edge.score = std::abs(cluster.median(source, target));
    edge.sign = cluster.median(source, target) < 0 ? -1 : 1;
    edge.frequency = cluster.support(source, target);
    edge.unknown = posterior.weight(edge).unknown;
    return edge.frequency > least_cluster_support;
  });
}

void Posterior::count_exchanges(std::span<const Slot> slots) {
  for (const Slot& slot : slots) {
    crossovers += slot.crossovers;
    migrations += slot.migrations;
  }
}

}  // namespace sigweave::pbtn
