#include "data/paths.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <utility>

namespace sigweave::data {
namespace {

/// What is left of a path's score after each unmeasured node.
constexpr double node_factor = 0.85;
/// A node with more links than this, in or out, is a hub.
constexpr double usual_degree = 5;
constexpr double weakest_path = 0.1;

class PathFinder {
 public:
  PathFinder(std::span<const Link> links, const std::vector<bool>& is_measured)
      : links_(links), is_measured_(is_measured), leaving_(is_measured.size()) {
    std::vector<std::size_t> entering(is_measured.size());
    for (std::size_t l = 0; l < links.size(); ++l) {
      leaving_[links[l].source].push_back(l);
      ++entering[links[l].target];
    }
    // Chance paths over a link grow with the degrees at its ends, so its weight falls with them.
    const auto share = [](std::size_t degree) {
      return std::min(1.0, usual_degree / static_cast<double>(degree));
    };
    for (const Link& link : links) {
      weights_.push_back(
          link.score * (is_measured[link.target] ? 1 : node_factor) *
          std::sqrt(share(leaving_[link.source].size()) * share(entering[link.target])));
    }
  }

  void add_paths_from(std::size_t source, std::vector<Path>& paths) const {
    std::map<std::size_t, Arrival> reached = search(source);
    reached.erase(source);
    for (const std::size_t l : leaving_[source]) {
      if (is_measured_[links_[l].target]) reached.erase(links_[l].target);
    }
    for (const auto& [target, arrival] : reached) {
      if (!is_measured_[target]) continue;
      Path path{{source, target, arrival.score, arrival.sign}, {}};
      for (std::size_t node = target; node != source; node = links_[path.links.back()].source) {
        path.links.push_back(reached.at(node).link);
      }
      paths.push_back(std::move(path));
    }
  }

 private:
  struct Arrival {
    double score = 0;
    int sign = 0;
    std::size_t link = 0;
  };

  /// Dijkstra's search, for the largest product.
  std::map<std::size_t, Arrival> search(std::size_t source) const {
    constexpr double tie = 1e-9;
    std::map<std::size_t, Arrival> reached{{source, {.score = 1, .sign = 1}}};
    std::priority_queue<std::pair<double, std::size_t>> open;
    open.emplace(1, source);
    while (!open.empty()) {
      const auto [score, node] = open.top();
      open.pop();
      const Arrival here = reached.at(node);
      if (score < here.score) continue;
      for (const std::size_t l : leaving_[node]) {
        const std::size_t target = links_[l].target;
        const Arrival next{score * weights_[l], here.sign * links_[l].sign, l};
        if (next.score < weakest_path || target == source) continue;
        Arrival& best = reached[target];
        if (next.score > best.score + tie) {
          best = next;
          if (!is_measured_[target]) open.emplace(next.score, target);
        } else if (next.score > best.score - tie && next.sign != best.sign) {
          best.sign = 0;
        }
      }
    }
    return reached;
  }

  std::span<const Link> links_;
  const std::vector<bool>& is_measured_;
  std::vector<std::vector<std::size_t>> leaving_;
  std::vector<double> weights_;
};

}  // namespace

std::vector<Path> hidden_paths(std::span<const Link> links, const std::vector<bool>& is_measured) {
  const PathFinder finder(links, is_measured);
  std::vector<Path> paths;
  for (std::size_t node = 0; node < is_measured.size(); ++node) {
    if (is_measured[node]) finder.add_paths_from(node, paths);
  }
  return paths;
}

}  // namespace sigweave::data
