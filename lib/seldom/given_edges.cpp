#include "seldom/given_edges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "base/statistics.hpp"
#include "seldom/observations.hpp"
#include "seldom/responsiveness.hpp"

namespace sigweave::seldom {
namespace {

/// The correlation from which a signal follows what lies upstream.
constexpr double least_correlation = 0.2;
/// The share of its target's range under which nearly all members keep an edge that is switched
/// off.
constexpr double least_effect = 0.05;

/// A node, and the sign of the path to it; 0 if that is unknown.
using Reached = std::pair<std::string, int>;

/// The given network beside the readings and doses of its nodes.
class Wiring {
 public:
  Wiring(const Ensemble& ensemble, const data::Network& given) {
    for (const data::Edge& edge : given.edges) {
      sources_.emplace(edge.target, Reached(edge.source, edge.sign));
      targets_.emplace(edge.source, Reached(edge.target, edge.sign));
    }
    const data::Dataset data = cleaned(ensemble.data, ensemble.frame);
    const Observations observed = observe(data, ensemble.frame.scales);
    const std::vector<double> responds = response_probabilities(data, ensemble.frame.scales);
    for (std::size_t s = 0; s < data.signals.size(); ++s) {
      if (ensemble.frame.is_unread(s)) continue;
      readings_[data.signals[s]] = observed.means.column(s);
      if (responds[s] >= 0.5) movers_.emplace(data.signals[s], observed.means.column(s));
    }
    for (std::size_t t = 0; t < data.treatments.size(); ++t) {
      if (data.highest_dose(t) > 0) add_treatment(data, ensemble.frame, observed, t);
    }
  }

  Standing standing_of(const data::Edge& edge, bool is_off) const {
    std::vector<std::pair<const std::vector<double>*, int>> causes;
    for (const auto& [node, sign] : reach(edge.source, sources_)) {
      for (auto [mover, end] = movers_.equal_range(node); mover != end; ++mover)
        causes.emplace_back(&mover->second, sign * edge.sign);
    }
    if (causes.empty()) return Standing::source_still;
    bool is_read = false;
    for (const auto& [node, later_sign] : reach(edge.target, targets_)) {
      const auto readings = readings_.find(node);
      if (readings == readings_.end()) continue;
      is_read = true;
      for (const auto& [cause, sign] : causes) {
        const double r = correlation(*cause, readings->second);
        if ((sign * later_sign == 0 ? std::abs(r) : sign * later_sign * r) >= least_correlation)
          return Standing::undecided;
      }
    }
    return !is_read ? Standing::target_unread
           : is_off ? Standing::contradicted
                    : Standing::undecided;
  }

 private:
  using Links = std::multimap<std::string, Reached>;

  /// A drug moves the activity of its targets, and a stimulus its input.
  void add_treatment(const data::Dataset& data, const Frame& frame, const Observations& observed,
                     std::size_t t) {
    const data::Treatment& treatment = data.treatments[t];
    std::vector<double> doses(observed.times.size());
    for (std::size_t e = 0; e < observed.experiments(); ++e) {
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row)
        doses[row] = observed.times[row] > 0 ? data.experiments[e].doses[t] : 0;
    }
    if (frame.cues[t].input >= 0) movers_.emplace(frame.inputs[frame.cues[t].input], doses);
    if (treatment.is_inhibitor()) std::ranges::transform(doses, doses.begin(), std::negate());
    for (const std::string& target : treatment.targets) movers_.emplace(target, doses);
  }

  /// `start`, and all that paths through unread nodes join to it.
  std::set<Reached> reach(const std::string& start, const Links& links) const {
    std::set<Reached> found{{start, 1}};
    for (std::vector<Reached> open{{start, 1}}; !open.empty();) {
      const auto [node, sign] = open.back();
      open.pop_back();
      if (readings_.contains(node)) continue;
      for (auto [link, end] = links.equal_range(node); link != end; ++link) {
        const Reached next{link->second.first, sign * link->second.second};
        if (found.insert(next).second) open.push_back(next);
      }
    }
    return found;
  }

  Links sources_, targets_;
  /// At the rows of the observations: each signal, and all that varies a node's activity.
  std::map<std::string, std::vector<double>> readings_;
  std::multimap<std::string, std::vector<double>> movers_;
};

/// Without a belief, as in the paper protocol, the data alone decide.
bool is_switched_off(const Frame& frame, const data::Edge& edge) {
  if (!edge.belief) return true;
  const std::size_t target = frame.source_of(edge.target).value_or(frame.signals());
  const double span = target < frame.signals() ? frame.scales[target].span : 1;
  const double most = std::max(edge.sign >= 0 ? edge.belief->effect_upper : 0,
                               edge.sign <= 0 ? -edge.belief->effect_lower : 0);
  return most < least_effect * span;
}

}  // namespace

std::vector<GivenEdge> judge_given_edges(const Ensemble& ensemble, const data::Network& given,
                                         const data::Network& judged, double threshold) {
  std::map<std::pair<std::string, std::string>, int> signs;
  for (const data::Edge& edge : given.edges) {
    const auto [entry, fresh] = signs.try_emplace({edge.source, edge.target}, edge.sign);
    if (entry->second != edge.sign) entry->second = 0;
  }
  const Wiring wiring(ensemble, given);
  std::vector<GivenEdge> all;
  for (data::Edge edge : judged.edges) {
    if (const auto sign = signs.find({edge.source, edge.target}); sign != signs.end())
      edge.sign = sign->second;
    Standing standing = wiring.standing_of(edge, is_switched_off(ensemble.frame, edge));
    // No fit vouches for an edge that the experiments cannot reach.
    if (standing == Standing::undecided && edge.belief && edge.sureness() >= threshold)
      standing = Standing::supported;
    all.push_back({std::move(edge), standing});
  }
  return all;
}

}  // namespace sigweave::seldom
