#include "seldom/agreement.hpp"

#include <cmath>
#include <map>
#include <set>

namespace sigweave::seldom {

double edge_agreement(const Ensemble& ensemble) {
  if (ensemble.constrained || ensemble.members.size() < 2) return 1;
  struct Support {
    std::set<std::size_t> holders;
    double weight = 0;
  };
  std::map<std::pair<std::size_t, std::size_t>, Support> edges;
  for (const Member& member : ensemble.members) {
    auto gain = member.gains.begin();
    for (std::size_t i = 0; i < member.model.nodes.size(); ++i) {
      for (const ode::Regulator& regulator : member.model.nodes[i].regulators) {
        Support& support = edges[{regulator.source, i}];
        support.holders.insert(member.index);
        support.weight += std::sqrt(*gain++);
      }
    }
  }
  double shared = 0, all = 0;
  for (const auto& [edge, support] : edges) {
    if (edge.first >= ensemble.frame.states.size()) continue;  // inputs say nothing of the wiring
    shared += support.weight * (support.holders.size() - 1.0) / (ensemble.members.size() - 1.0);
    all += support.weight;
  }
  // To agree on edges that buy next to nothing, as a prior makes members do, shows nothing.
  constexpr double slight_weight = 0.3;
  return all > 0 ? shared / (all + slight_weight * static_cast<double>(ensemble.members.size()))
                 : 1;
}

}  // namespace sigweave::seldom
