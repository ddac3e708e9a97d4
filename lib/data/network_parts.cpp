#include "data/network_parts.hpp"

#include <algorithm>
#include <utility>

namespace sigweave::data {

std::size_t NetworkBuilder::add(const std::string& node) {
  const auto [entry, fresh] = places_.try_emplace(node, places_.size());
  if (fresh) network_.nodes.push_back(node);
  return entry->second;
}

void NetworkBuilder::add(Edge edge) {
  constexpr std::size_t max_edges = 5'000'000;
  if (network_.edges.size() == max_edges) {
    throw InputError("the network is over the limit of {} edges", max_edges);
  }
  const std::size_t source = add(edge.source);
  const std::size_t target = add(edge.target);
  leaving_.resize(places_.size());
  leaving_[source].push_back({{target, edge.sign, edge.gate}, network_.edges.size()});
  network_.edges.push_back(std::move(edge));
}

Network NetworkBuilder::take() && {
  std::vector<Edge>& edges = network_.edges;
  for (std::vector<std::pair<Kind, std::size_t>>& listed : leaving_) {
    std::ranges::sort(listed);
    // From the back, each repeat gives a higher score to the one before it, and is blanked.
    for (std::size_t i = listed.size(); i-- > 1;) {
      if (listed[i].first != listed[i - 1].first) continue;
      Edge repeat = std::exchange(edges[listed[i].second], {});
      Edge& earlier = edges[listed[i - 1].second];
      if (repeat.score > earlier.score) earlier = std::move(repeat);
    }
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.source.empty(); });
  return std::move(network_);
}

}  // namespace sigweave::data
