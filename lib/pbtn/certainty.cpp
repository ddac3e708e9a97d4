#include "pbtn/certainty.hpp"

#include <array>

namespace sigweave::pbtn {

Certainty certainty_of(double probability, bool unknown) {
  return unknown              ? Certainty::unknown
         : probability >= 0.8 ? Certainty::certain
         : probability <= 0.2 ? Certainty::unlikely
                              : Certainty::undecided;
}

Certainties count_certainties(const Posterior& posterior) {
  const Layout layout = posterior.layout();
  std::array<std::size_t, 4> counts{};
  for (std::size_t target = 0; target < layout.targets; ++target) {
    for (std::size_t source = 0; source < layout.nodes; ++source) {
      const Marginal& weight = posterior.marginals.at(layout.weight(source, target));
      const bool is_ruled_out = source == target && weight.lower == 0 && weight.upper == 0;
      if (!is_ruled_out)
        ++counts.at(static_cast<std::size_t>(certainty_of(weight.probability(), weight.unknown)));
    }
  }
  return {counts[0], counts[1], counts[2], counts[3]};
}

}  // namespace sigweave::pbtn
