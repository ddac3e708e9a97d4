#include <algorithm>
#include <map>
#include <utility>

#include "data/dataset.hpp"
#include "data/network_io.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {

Prior read_prior(const std::filesystem::path& path, std::span<const std::string> nodes) {
  const Network file = read_network(path);
  std::multimap<std::string, std::string> alike;
  for (const std::string& node : nodes) alike.emplace(simplified(node), node);
  std::map<std::string, std::string> node_of;
  std::vector<std::string> unknown;
  for (const std::string& name : file.nodes) {
    if (index_of(nodes, name)) {
      node_of[name] = name;
    } else if (const auto match = alike.find(simplified(name));
               alike.count(simplified(name)) == 1 && !index_of(file.nodes, match->second)) {
      node_of[name] = match->second;
    } else {
      unknown.push_back(name);
    }
  }
  NetworkBuilder builder;
  for (const std::string& node : nodes) builder.add(node);
  double highest = 1;
  for (Edge edge : file.edges) {
    if (edge.score == 0 || !node_of.contains(edge.source) || !node_of.contains(edge.target))
      continue;
    edge.source = node_of[edge.source];
    edge.target = node_of[edge.target];
    highest = std::max(highest, edge.score);
    builder.add(std::move(edge));
  }
  Prior prior{std::move(builder).take()};
  for (Edge& edge : prior.network.edges) edge.score /= highest;
  if (!unknown.empty()) {
    prior.warnings.push_back(fmt::format("{}: the data lack {}, whose edges are ignored: {}",
                                         path.string(), counted(unknown.size(), "name"),
                                         listed(unknown)));
  }
  if (prior.network.edges.empty()) {
    throw InputError("{}: no edge joins two of the data's names; the prior has {}, and the data {}",
                     path.string(), listed(file.nodes, 6), listed(nodes, 6));
  }
  return prior;
}

}  // namespace sigweave::data
