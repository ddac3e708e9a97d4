#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "data/dataset.hpp"
#include "data/network_io.hpp"
#include "data/network_parts.hpp"
#include "data/paths.hpp"
#include "data/sites.hpp"

namespace sigweave::data {
namespace {

using Names = std::vector<std::string>;

/// For each of the file's names, the nodes that it stands for. A node goes to the names that fit
/// it best: its own, another spelling, its site, or else its protein.
std::vector<Names> nodes_named(std::span<const std::string> names,
                               std::span<const std::string> nodes) {
  std::multimap<std::string, std::size_t> by_spelling;
  std::multimap<std::pair<std::string, std::string>, std::size_t> by_site;
  for (std::size_t n = 0; n < names.size(); ++n) {
    const Site site = site_of(names[n]);
    by_site.emplace(std::pair(simplified(site.protein), site.residue), n);
    if (!index_of(nodes, names[n])) by_spelling.emplace(simplified(names[n]), n);
  }
  std::multiset<std::string> spellings;
  for (const std::string& node : nodes) spellings.insert(simplified(node));
  std::vector<Names> named(names.size());
  for (const std::string& node : nodes) {
    const auto give = [&](const auto& index, const auto& key) {
      const auto [first, last] = index.equal_range(key);
      for (auto entry = first; entry != last; ++entry) named[entry->second].push_back(node);
      return first != last;
    };
    if (const auto own = index_of(names, node)) {
      named[*own].push_back(node);
    } else if (spellings.count(simplified(node)) == 1 && !give(by_spelling, simplified(node))) {
      const Site site = site_of(node);
      const std::string protein = simplified(site.protein);
      if (!give(by_site, std::pair(protein, site.residue)))
        give(by_site, std::pair(protein, std::string()));
    }
  }
  return named;
}

std::vector<Link> links_of(const Network& file, double highest) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const std::string& name : file.nodes) places.emplace(name, places.size());
  std::vector<Link> links;
  links.reserve(file.edges.size());
  for (const Edge& edge : file.edges) {
    links.push_back(
        {places.at(edge.source), places.at(edge.target), edge.score / highest, edge.sign});
  }
  return links;
}

/// The edges of a link. A protein's link to itself does not join its sites to each other.
void add_edges(NetworkBuilder& builder, std::span<const Names> named, const Link& link, Edge edge) {
  for (const std::string& source : named[link.source]) {
    for (const std::string& target : named[link.target]) {
      if (link.source == link.target && source != target) continue;
      edge.source = source;
      edge.target = target;
      builder.add(edge);
    }
  }
}

}  // namespace

Prior read_prior(const std::filesystem::path& path, std::span<const std::string> nodes) {
  Network file = read_network(path);
  std::erase_if(file.edges, [](const Edge& edge) { return edge.score == 0; });
  double highest = 0;
  for (const Edge& edge : file.edges) highest = std::max(highest, edge.score);
  const std::vector<Link> links = links_of(file, highest);
  const std::vector<Names> named = nodes_named(file.nodes, nodes);
  std::vector<bool> is_measured(named.size());
  for (std::size_t n = 0; n < named.size(); ++n) is_measured[n] = !named[n].empty();

  NetworkBuilder builder;
  for (const std::string& node : nodes) builder.add(node);
  Prior prior{.interactions = links.size()};
  std::set<std::size_t> used;
  for (std::size_t l = 0; l < links.size(); ++l) {
    if (!is_measured[links[l].source] || !is_measured[links[l].target]) continue;
    Edge edge = file.edges[l];
    edge.score /= std::max(1.0, highest);
    add_edges(builder, named, links[l], std::move(edge));
    used.insert(l);
  }
  for (const auto& [ends, steps] : hidden_paths(links, is_measured)) {
    add_edges(builder, named, ends,
              {.score = ends.score * std::min(1.0, highest), .sign = ends.sign});
    prior.indirect += named[ends.source].size() * named[ends.target].size();
    used.insert(steps.begin(), steps.end());
  }
  prior.network = std::move(builder).take();
  if (prior.network.edges.empty()) {
    throw InputError(
        "{}: no edge or path joins two of the data's names; the prior has {}, and the data {}",
        path.string(), listed(file.nodes, 6), listed(nodes, 6));
  }
  prior.used = used.size();
  std::vector<bool> is_known = is_measured;
  for (const std::size_t l : used) is_known[links[l].target] = true;
  for (std::size_t n = 0; n < named.size(); ++n) {
    if (!is_known[n]) prior.ignored.push_back(file.nodes[n]);
  }
  return prior;
}

}  // namespace sigweave::data
