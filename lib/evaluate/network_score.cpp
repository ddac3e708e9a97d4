#include "evaluate/network_score.hpp"

#include <algorithm>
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

}  // namespace sigweave::evaluate
