#include "seldom/train/loops.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace sigweave::seldom {
namespace {

constexpr int rounds = 2;

struct Link {
  std::size_t source = 0;
  bool activates = true;
};

/// Each node's regulators.
class SignedGraph {
 public:
  SignedGraph(const NodeFitter& fitter, std::span<const NodeFit> fits)
      : fitter_(fitter), links_(fits.size()) {
    for (const NodeFit& fit : fits) update(fit);
  }

  void update(const NodeFit& fit) {
    std::vector<Link>& links = links_[fit.best.first_state];
    links.clear();
    for (const bool activates : fitter_.activations(fit))
      links.push_back({fit.source(links.size()), activates});
  }

  bool closes_positive_loop(std::size_t node, std::size_t position) const {
    std::vector<std::size_t> path;
    path.reserve(fitter_.recipe().prices.longest_loop);
    path.push_back(node);
    return returns(path, links_[node][position]);
  }

 private:
  /// Walks upstream. `step.activates` is the sign of the whole path so far.
  bool returns(std::vector<std::size_t>& path, Link step) const {
    if (step.source == path.front()) return step.activates;
    if (step.source >= links_.size() || path.size() == fitter_.recipe().prices.longest_loop ||
        std::ranges::contains(path, step.source)) {
      return false;
    }
    path.push_back(step.source);
    const bool found = std::ranges::any_of(links_[step.source], [&](const Link& link) {
      return returns(path, {link.source, link.activates == step.activates});
    });
    path.pop_back();
    return found;
  }

  const NodeFitter& fitter_;
  std::vector<std::vector<Link>> links_;
};

/// A node, refitted with the regulator at `position` replaced.
struct Cut {
  NodeFit fit;
  std::size_t position = 0;
  double cost = 0;
};

/// Cheapest first.
std::vector<Cut> affordable_cuts(const NodeFitter& fitter, std::span<const NodeFit> fits,
                                 const SignedGraph& graph, const std::vector<bool>& fresh) {
  std::vector<NodeFit> others;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < fits.size(); ++i) {
    for (std::size_t j = 0; fresh[i] && j < fits[i].in_degree(); ++j) {
      if (!graph.closes_positive_loop(i, j)) continue;
      others.push_back(fits[i]);
      positions.push_back(j);
    }
  }
  fitter.replace(others, positions);
  std::vector<Cut> cuts(others.size());
  for (std::size_t c = 0; c < cuts.size(); ++c) {
    const double cost = others[c].best.cost - fits[others[c].best.first_state].best.cost;
    cuts[c] = {std::move(others[c]), positions[c], cost};
  }
  std::erase_if(cuts, [&](const Cut& cut) { return cut.cost >= fitter.prices().loop; });
  std::ranges::stable_sort(cuts, {}, &Cut::cost);
  return cuts;
}

}  // namespace

void open_positive_loops(const NodeFitter& fitter, std::span<NodeFit> fits) {
  SignedGraph graph(fitter, fits);
  std::vector<bool> changed(fits.size(), true);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Cut> cuts = affordable_cuts(fitter, fits, graph, changed);
    changed.assign(fits.size(), false);
    for (Cut& cut : cuts) {
      const std::size_t node = cut.fit.best.first_state;
      // A cheaper cut may have opened this loop, or changed this node, already.
      if (changed[node] || !graph.closes_positive_loop(node, cut.position)) continue;
      fits[node] = std::move(cut.fit);
      graph.update(fits[node]);
      changed[node] = true;
    }
  }
}

}  // namespace sigweave::seldom
