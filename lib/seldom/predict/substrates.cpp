#include "seldom/predict/substrates.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "seldom/train/prior.hpp"

namespace sigweave::seldom {

std::vector<double> substrate_shares(const Ensemble& ensemble, const data::Treatment& drug) {
  if (ensemble.constrained) return std::vector<double>(ensemble.frame.signals());
  const std::vector<double> supports = edge_supports(ensemble.known);
  using Shares = std::map<std::string, double>;
  const auto activated_by = [&](const Shares& sources) {
    Shares targets;
    for (const auto& [edge, support] : std::views::zip(ensemble.known.edges, supports)) {
      const auto source = sources.find(edge.source);
      if (source == sources.end() || edge.sign < 0) continue;
      double& share = targets[edge.target];
      share = std::max(share, source->second * support);
    }
    return targets;
  };
  Shares blocked;
  for (const std::string& target : drug.targets) blocked[target] = 1;
  Shares first = activated_by(blocked), second = activated_by(first);
  std::vector<double> shares;
  shares.reserve(ensemble.frame.signals());
  for (const std::string& signal : ensemble.data.signals)
    shares.push_back(
        blocked.contains(signal)
            ? 0
            : std::max(first[signal], ensemble.recipe.prediction.second_step * second[signal]));
  return shares;
}

}  // namespace sigweave::seldom
