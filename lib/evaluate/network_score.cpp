#include "evaluate/network_score.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace sigweave::evaluate {

Matrix adjacency(const data::Network& network, std::span<const std::string> nodes) {
  std::unordered_map<std::string_view, std::size_t> index;
  for (std::size_t i = 0; i < nodes.size(); ++i) index[nodes[i]] = i;
  Matrix scores(nodes.size(), nodes.size());
  for (const data::Edge& edge : network.edges) {
    const auto source = index.find(edge.source);
    const auto target = index.find(edge.target);
    if (source == index.end() || target == index.end()) continue;
    double& score = scores(source->second, target->second);
    score = std::max(score, edge.score);
  }
  return scores;
}

Ranking score_network(const data::Network& inferred, const data::Network& truth,
                      const NetworkScoreOptions& options) {
  std::vector<std::string> nodes = options.nodes;
  if (nodes.empty()) {
    std::set<std::string> all(truth.nodes.begin(), truth.nodes.end());
    all.insert(inferred.nodes.begin(), inferred.nodes.end());
    nodes.assign(all.begin(), all.end());
  }
  const Matrix scores = adjacency(inferred, nodes);
  const Matrix answers = adjacency(truth, nodes);

  std::vector<Call> calls;
  calls.reserve(scores.flat().size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Call forward{scores(i, j), answers(i, j) > 0};
      const Call backward{scores(j, i), answers(j, i) > 0};
      if (options.direction == Direction::directed) {
        calls.insert(calls.end(), {forward, backward});
      } else {
        calls.push_back(
            {std::max(forward.score, backward.score), forward.is_true || backward.is_true});
      }
    }
  }
  return rank(std::move(calls));
}

CurvePoint score_calls(data::Network inferred, double threshold, const data::Network& truth,
                       const NetworkScoreOptions& options) {
  for (data::Edge& edge : inferred.edges) edge.score = edge.sureness();
  return score_network(inferred, truth, options).at(threshold);
}

CallOutcomes sort_calls(const data::Network& called, const data::Network& truth,
                        Direction direction) {
  const bool directed = direction == Direction::directed;
  const auto pair_of = [&](std::string_view source, std::string_view target) {
    return directed || source < target ? std::pair(source, target) : std::pair(target, source);
  };
  std::map<std::pair<std::string_view, std::string_view>, int> signs;
  for (const data::Edge& edge : truth.edges) {
    if (edge.score > 0) signs.emplace(pair_of(edge.source, edge.target), edge.sign);
  }
  CallOutcomes outcomes;
  std::set<std::pair<std::string_view, std::string_view>> settled;
  for (const data::Edge& edge : called.edges) {
    if (edge.source == edge.target) continue;
    settled.insert(pair_of(edge.source, edge.target));
    if (const auto known = signs.find(pair_of(edge.source, edge.target)); known == signs.end()) {
      const bool reversed = signs.contains(pair_of(edge.target, edge.source));
      (reversed ? outcomes.reversed : outcomes.wrong).push_back(edge);
    } else {
      const bool opposite = directed && known->second * edge.sign < 0;
      (opposite ? outcomes.wrong_sign : outcomes.right).push_back(edge);
    }
  }
  for (const data::Edge& edge : truth.edges) {
    if (edge.score > 0 && edge.source != edge.target &&
        settled.insert(pair_of(edge.source, edge.target)).second)
      outcomes.missed.push_back(edge);
  }
  return outcomes;
}

}  // namespace sigweave::evaluate
