#include "evaluate/shared_edges.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::evaluate {
namespace {

Agreement agreement_on(const SharedEdge& edge, std::span<const CalledNetwork> networks) {
  std::size_t measured = 0;
  std::size_t called = 0;
  std::set<int> signs;
  for (std::size_t n = 0; n < networks.size(); ++n) {
    if (is_missing(edge.scores[n])) continue;
    if (edge.sureness[n] < networks[n].threshold / 4) return Agreement::differs;
    ++measured;
    called += edge.sureness[n] >= networks[n].threshold;
    signs.insert(edge.signs[n]);
  }
  if (measured < 2 || called < measured) return Agreement::unclear;
  return signs.contains(1) && signs.contains(-1) ? Agreement::opposite : Agreement::shared;
}

}  // namespace

std::vector<SharedEdge> compare_networks(std::span<const CalledNetwork> networks) {
  using Pair = std::pair<std::string_view, std::string_view>;
  // Each called pair's edge in every network.
  std::map<Pair, std::vector<const data::Edge*>> called;
  std::vector<std::set<std::string_view>> nodes;
  for (const auto& [network, threshold] : networks) {
    nodes.emplace_back(network.nodes.begin(), network.nodes.end());
    for (const data::Edge& edge : network.edges) {
      if (edge.sureness() >= threshold) called[{edge.source, edge.target}].resize(networks.size());
    }
  }
  for (std::size_t n = 0; n < networks.size(); ++n) {
    for (const data::Edge& edge : networks[n].network.edges) {
      const auto found = called.find({edge.source, edge.target});
      if (found != called.end()) found->second[n] = &edge;
    }
  }

  std::vector<SharedEdge> edges;
  for (const auto& [pair, held] : called) {
    SharedEdge edge{std::string(pair.first), std::string(pair.second)};
    for (std::size_t n = 0; n < networks.size(); ++n) {
      const bool is_measured = nodes[n].contains(edge.source) && nodes[n].contains(edge.target);
      edge.scores.push_back(held[n] != nullptr ? held[n]->score : is_measured ? 0 : missing);
      edge.sureness.push_back(held[n] != nullptr ? held[n]->sureness() : edge.scores.back());
      edge.signs.push_back(held[n] != nullptr ? held[n]->sign : 0);
    }
    edge.agreement = agreement_on(edge, networks);
    edges.push_back(std::move(edge));
  }
  std::ranges::sort(edges, {}, [](const SharedEdge& edge) {
    return std::tuple(edge.agreement, -mean(edge.sureness), Pair(edge.source, edge.target));
  });
  return edges;
}

}  // namespace sigweave::evaluate
