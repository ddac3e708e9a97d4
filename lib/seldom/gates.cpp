#include "seldom/gates.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "seldom/levels.hpp"

namespace sigweave::seldom {
namespace {

/// A node with more edges than this is left without gates.
constexpr std::size_t most_regulators = 6;
/// A gate moves its target this many times as far as its inputs' single effects add up to.
constexpr double synergy = 1.5;

struct Input {
  std::size_t source = 0;
  int sign = 0;
};

/// For each corner of the inputs, B's rise over the corner 0, summed over the members that hold
/// them all. A set bit is an activator at its highest, or an inhibitor at its lowest.
std::vector<double> rises(const Ensemble& ensemble, const std::vector<Levels>& levels,
                          std::size_t target, std::span<const Input> inputs) {
  std::vector<double> sums(std::size_t{1} << inputs.size());
  for (const Member& member : ensemble.members) {
    const ode::Node& node = member.model.nodes[target];
    std::vector<double> hills = mean_hills(node, levels);
    double base = 0;
    for (std::size_t corner = 0; corner < sums.size(); ++corner) {
      bool holds_all = true;
      for (std::size_t j = 0; holds_all && j < inputs.size(); ++j) {
        const Levels& range = levels[inputs[j].source];
        const bool is_high = (corner >> j & 1) == (inputs[j].sign > 0 ? 1 : 0);
        holds_all =
            hold_source(hills, node, inputs[j].source, is_high ? range.highest : range.lowest);
      }
      if (!holds_all) break;
      if (corner == 0) base = ode::production(node, hills);
      sums[corner] += ode::production(node, hills) - base;
    }
  }
  return sums;
}

/// The least sets of inputs that switch the node on, where a set's inputs do not just add up.
std::vector<std::size_t> switching_sets(std::span<const double> rise, std::size_t inputs) {
  // Equal inputs that add up are each over this.
  const double on = rise.back() / static_cast<double>(inputs + 1);
  std::vector<std::size_t> sets;
  for (std::size_t set = 1; on > 0 && set < rise.size(); ++set) {
    const auto is_within = [set](std::size_t smaller) { return (smaller & ~set) == 0; };
    if (rise[set] < on || std::ranges::any_of(sets, is_within)) continue;
    double singly = 0;
    for (std::size_t bit = 1; bit <= set; bit *= 2) singly += (set & bit) != 0 ? rise[bit] : 0;
    if (std::has_single_bit(set) || rise[set] > synergy * singly) sets.push_back(set);
  }
  return sets;
}

/// The edges that enter gates, once for each.
std::vector<data::Edge> learned_gates(const data::Network& network, const Ensemble& ensemble) {
  const Frame& frame = ensemble.frame;
  const std::vector<Levels> levels = source_levels(ensemble);
  std::map<std::string, std::vector<Input>> entering;
  for (const data::Edge& edge : network.edges) {
    if (edge.sign == 0) continue;
    entering[edge.target].push_back({*data::index_of(network.nodes, edge.source), edge.sign});
  }
  std::vector<data::Edge> gated;
  int gates = 0;
  for (const auto& [target, inputs] : entering) {
    if (inputs.size() < 2 || inputs.size() > most_regulators) continue;
    const std::vector<double> rise = rises(ensemble, levels, *frame.source_of(target), inputs);
    for (const std::size_t set : switching_sets(rise, inputs.size())) {
      if (std::has_single_bit(set)) continue;
      ++gates;
      for (std::size_t j = 0; j < inputs.size(); ++j) {
        if ((set >> j & 1) == 0) continue;
        gated.push_back({.source = network.nodes[inputs[j].source],
                         .target = target,
                         .sign = inputs[j].sign,
                         .gate = gates});
      }
    }
  }
  return gated;
}

}  // namespace

data::Network with_gates(data::Network network, const Ensemble& ensemble) {
  std::multimap<std::pair<std::string, std::string>, data::Edge> roles;
  for (const data::Edge& role :
       ensemble.constrained ? ensemble.known.edges : learned_gates(network, ensemble)) {
    roles.emplace(std::pair(role.source, role.target), role);
  }
  for (const data::Edge& edge : std::exchange(network.edges, {})) {
    const auto [first, last] = roles.equal_range({edge.source, edge.target});
    if (std::none_of(first, last, [](const auto& role) { return role.second.gate != 0; })) {
      network.edges.push_back(edge);
      continue;
    }
    for (auto role = first; role != last; ++role) {
      data::Edge& input = network.edges.emplace_back(edge);
      input.gate = role->second.gate;
      if (role->second.sign != 0) input.sign = role->second.sign;
    }
  }
  return network;
}

}  // namespace sigweave::seldom
