#include "seldom/advice/member_screen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "ode/sketch.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"

namespace sigweave::seldom {
namespace {

// Whether each state is a readout or has a path to one.
std::vector<bool> upstream_of(const std::vector<Readout>& readouts, const ode::Model& model) {
  std::vector<bool> reached(model.nodes.size());
  std::vector<std::size_t> pending(readouts.size());
  std::ranges::transform(readouts, pending.begin(), &Readout::signal);
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (node >= reached.size() || reached[node]) continue;
    reached[node] = true;
    for (const ode::Regulator& regulator : model.nodes[node].regulators)
      pending.push_back(regulator.source);
  }
  return reached;
}

// One a single. A tried drug is never idle: it may have edges of its own, and another start.
std::vector<bool> idle_singles(const Frame& frame, const Regimens& regimens,
                               const std::vector<bool>& upstream) {
  const auto matters = [&](const std::string& node) {
    const std::optional<std::size_t> source = frame.source_of(node);
    return source && (*source >= upstream.size() || upstream[*source]);
  };
  std::vector<bool> idle(regimens.singles());
  for (std::size_t single = 1; single < idle.size(); ++single) {
    const data::Treatment& drug = regimens.treatments()[regimens.treatment_of(single)];
    idle[single] = regimens.tried_part(single) == 0 &&
                   std::ranges::none_of(drug.targets, matters) &&
                   std::ranges::none_of(drug.inhibiting_sites, matters);
  }
  return idle;
}

// Checked on a sample of the `needed` regimens. Nodes that cannot reach a readout are left idle.
ode::Sketch sketch_of(const Ensemble& ensemble, const Member& member, const Regimens& regimens,
                      const std::vector<bool>& upstream, std::span<const std::size_t> needed) {
  // Of a readout's modelled range. The members' errors average out.
  const double tolerance = 5e-4 * std::sqrt(ensemble.members.size());
  const Screen& screen = regimens.screen();
  Plan sample{regimens.treatments()};
  for (const std::size_t c : ode::sketch_sample(needed.size() * screen.conditions.size()))
    sample.trials.push_back(regimens.trial_of(needed[c % needed.size()], c / needed.size()));
  ode::Model model = with_new_drugs(ensemble, member, {sample.treatments});
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (!upstream[i]) model.nodes[i] = {.tau = 1e9};
  }
  std::vector<double> tolerances(ensemble.frame.signals(), HUGE_VAL);
  for (const Readout& readout : screen.readouts) tolerances[readout.signal] = tolerance;
  return {std::move(model), courses_of(ensemble.data, ensemble.frame, sample), tolerances};
}

}  // namespace

Matrix member_changes(const Ensemble& ensemble, const Member& member, const Regimens& regimens,
                      std::span<const std::size_t> wanted, Pass pass) {
  const std::vector<Readout>& readouts = regimens.screen().readouts;
  const std::vector<bool> upstream = upstream_of(readouts, member.model);
  const std::vector<bool> idle = idle_singles(ensemble.frame, regimens, upstream);
  std::vector<std::size_t> needed;
  std::ranges::copy_if(wanted, back_inserter(needed), [&](std::size_t r) {
    return !idle[regimens[r].early] && !idle[regimens[r].late];
  });
  // A sweep is quicker without the inhibiting sites of drugs that none of its regimens has.
  const auto raising = [&](std::size_t single) {
    return single > 0 &&
                   !regimens.treatments()[regimens.treatment_of(single)].inhibiting_sites.empty()
               ? single
               : 0;
  };
  std::ranges::stable_sort(needed, {}, [&](std::size_t r) {
    return std::max(raising(regimens[r].early), raising(regimens[r].late));
  });
  const ode::Sketch sketch =
      sketch_of(ensemble, member, regimens, upstream,
                pass == Pass::sketch ? std::span(needed) : std::span<std::size_t>());
  Matrix levels(regimens.size(), readouts.size());
  constexpr std::size_t at_once = 48;  // bounds the memory
  for (std::size_t first = 0; first < needed.size(); first += at_once) {
    const auto some = std::span(needed).subspan(first, std::min(at_once, needed.size() - first));
    const Plan plan = regimens.plan_of(some);
    std::optional<Matrix> states = sketch(courses_of(ensemble.data, ensemble.frame, plan));
    if (!states) states.emplace(plan.rows(), ensemble.frame.signals(), missing);
    const Matrix means = regimens.readouts_of(*states);
    for (std::size_t i = 0; i < some.size(); ++i)
      std::ranges::copy(means.row(i), levels.row(some[i]).begin());
  }
  Matrix changes(levels.rows(), levels.columns());
  for (const std::size_t r : wanted) {
    const auto [early, late] = regimens[r];
    const std::size_t simulated = idle[early] ? (idle[late] ? 0 : late) : idle[late] ? early : r;
    std::ranges::transform(levels.row(simulated), levels.row(0), changes.row(r).begin(),
                           std::minus());
  }
  return changes;
}

}  // namespace sigweave::seldom
