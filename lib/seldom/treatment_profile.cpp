#include "seldom/treatment_profile.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/predict/out_of_bag.hpp"

namespace sigweave::seldom {
namespace {

Ensemble members_that_saw(const Ensemble& ensemble, std::size_t treatment) {
  Ensemble some = ensemble.without_members();
  for (const Member& member : ensemble.members) {
    const bool unseen =
        member.bag >= 0 && std::cmp_equal(ensemble.frame.bags[member.bag].drug, treatment);
    if (!unseen && some.members.size() < summary_members) some.members.push_back(member);
  }
  return some;
}

Trajectories run(const Ensemble& ensemble, const Plan& plan) {
  return {ensemble, plan, summary_members, fair, map_on_threads};
}

/// Where the largest dose moves the members most, on the model's scale.
HalfDose largest_response(const Ensemble& ensemble, std::size_t treatment) {
  const Plan all = plan_of(ensemble.data);
  Plan plan{all.treatments};
  std::vector<HalfDose> places;
  for (std::size_t e = 0; e < all.trials.size(); ++e) {
    if (ensemble.data.experiments[e].doses[treatment] !=
        ensemble.frame.cues[treatment].largest_dose)
      continue;
    plan.trials.push_back(all.trials[e]);
    for (const double time : all.trials[e].times) places.push_back({.time = time, .experiment = e});
  }
  const Matrix with = run(ensemble, plan).summary(median);
  for (Trial& trial : plan.trials) trial.schedule.front().doses[treatment] = 0;
  const Matrix without = run(ensemble, plan).summary(median);
  std::vector<double> sizes(with.flat().size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const bool is_read = !ensemble.frame.scales[i % with.columns()].is_constant();
    sizes[i] = is_read && places[i / with.columns()].time > 0
                   ? std::abs(with.flat()[i] - without.flat()[i])
                   : missing;
  }
  const std::size_t cell = highest_first(sizes).front();
  HalfDose place = places[cell / with.columns()];
  place.signal = cell % with.columns();
  return place;
}

/// `levels` are the readings at no dose, and then at `doses`.
double first_halfway(std::span<const double> doses, std::span<const double> levels) {
  const auto share = [&](std::size_t d) {
    return (levels[d + 1] - levels.front()) / (levels.back() - levels.front());
  };
  for (std::size_t d = 0; d < doses.size(); ++d) {
    if (!(share(d) >= 0.5)) continue;
    return d == 0 ? doses[0]
                  : doses[d - 1] * std::pow(doses[d] / doses[d - 1],
                                            (0.5 - share(d - 1)) / (share(d) - share(d - 1)));
  }
  return missing;
}

std::optional<HalfDose> half_dose_of(const Ensemble& ensemble, std::size_t treatment) {
  const std::vector<double> tried = data::applied_doses(ensemble.data, treatment);
  if (tried.size() < 2 || ensemble.members.empty()) return std::nullopt;
  HalfDose half = largest_response(ensemble, treatment);
  constexpr std::size_t steps = 30;
  constexpr double reach = 100;  // under the least dose
  std::vector<double> doses, condition = ensemble.data.experiments[half.experiment].doses;
  Plan plan{ensemble.data.treatments};
  for (std::size_t step = 0; step <= steps + 1; ++step) {
    if (step > 0)
      doses.push_back(tried.back() *
                      std::pow(tried.front() / tried.back() / reach, 1 - (step - 1.0) / steps));
    condition[treatment] = step > 0 ? doses.back() : 0;
    plan.trials.push_back({{{0, condition}}, {half.time}});
  }
  const Trajectories curves = run(ensemble, plan);
  std::vector<double> halves;
  for (const Matrix& curve : curves.runs()) {
    std::vector<double> levels = curve.column(half.signal);
    constexpr double no_response = 1e-3;  // of the signal's range
    if (!(std::abs(levels.back() - levels.front()) > no_response)) continue;
    for (double& level : levels) level = ensemble.frame.scales[half.signal].to_data(level);
    halves.push_back(first_halfway(doses, levels));
  }
  if (2 * halves.size() < curves.runs().size()) return std::nullopt;
  half.estimate = median(halves);
  half.lower = quantile(halves, 0.025);
  half.upper = quantile(halves, 0.975);
  return half;
}

std::vector<SideEffect> side_effects_of(const Ensemble& ensemble, std::size_t treatment) {
  constexpr double clear_strength = 0.1;
  const Cue& cue = ensemble.frame.cues[treatment];
  if (!cue.targeted) return {};
  std::map<std::pair<std::size_t, bool>, double> holders;
  for (const Member& member : ensemble.members) {
    std::set<std::pair<std::size_t, bool>> moved;
    for (const ode::Effect& effect : member.model.effects) {
      if (effect.drug == treatment && effect.form == ode::InhibitorForm::headroom &&
          effect.strength > clear_strength)
        moved.emplace(effect.target, true);
    }
    for (std::size_t i = 0; cue.input >= 0 && i < member.model.nodes.size(); ++i) {
      const ode::Node& node = member.model.nodes[i];
      const auto edge = std::ranges::find(node.regulators, ensemble.frame.states.size() + cue.input,
                                          &ode::Regulator::source);
      if (edge == node.regulators.end()) continue;
      const std::vector<double> slopes =
          ode::slopes(node, std::vector(node.regulators.size(), 0.5));
      moved.emplace(i, slopes[edge - node.regulators.begin()] > 0);
    }
    for (const auto& move : moved) ++holders[move];
  }
  std::vector<SideEffect> effects;
  for (const auto& [edge, count] : holders) {
    if (2 * count >= ensemble.members.size())
      effects.push_back({edge.first, edge.second, count / ensemble.members.size()});
  }
  std::ranges::stable_sort(effects, std::greater(), &SideEffect::frequency);
  return effects;
}

}  // namespace

std::vector<TreatmentProfile> profile_treatments(const Ensemble& ensemble) {
  std::vector<TreatmentProfile> profiles;
  for (std::size_t t = 0; t < ensemble.frame.cues.size(); ++t) {
    const Ensemble informed = members_that_saw(ensemble, t);
    profiles.push_back({half_dose_of(informed, t), side_effects_of(informed, t)});
  }
  return profiles;
}

}  // namespace sigweave::seldom
