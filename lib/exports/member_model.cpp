#include "exports/member_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <stdexcept>
#include <utility>

#include "data/text.hpp"
#include "data/treatments.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"

namespace sigweave::exports {
namespace {

/// Distinct, and without two underscores in a row, which is what joins the names of an edge.
std::vector<std::string> identifiers(const std::vector<std::string>& names) {
  std::vector<std::string> ids;
  std::set<std::string> taken;
  for (std::string name : names) {
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
    const std::string stem = data::join(data::split(name, " "), "_");
    std::string id = stem;
    for (int n = 2; id.empty() || !taken.insert(id).second; ++n) id = fmt::format("{}v{}", stem, n);
    ids.push_back(std::move(id));
  }
  return ids;
}

Matrix states_at_zero(const seldom::Ensemble& ensemble, const ode::Model& model,
                      const seldom::Plan& plan) {
  std::vector<ode::Course> courses = seldom::courses_of(ensemble.data, ensemble.frame, plan);
  for (ode::Course& course : courses) course.times = {0};
  std::optional<Matrix> states = ode::simulate(model, courses, {.tolerance = 1e-9});
  if (!states) throw std::runtime_error("CVODE could not integrate the member's pre-incubation");
  return std::move(*states);
}

std::vector<std::string> source_names(const seldom::Frame& frame, const seldom::Plan& plan) {
  std::vector<std::string> names = frame.states;
  names.append_range(frame.inputs);
  for (const std::size_t t : raising_drugs(frame, plan)) names.push_back(plan.treatments[t].name);
  return names;
}

}  // namespace

MemberModel::MemberModel(const seldom::Ensemble& run, const seldom::Member& member,
                         seldom::Plan trials)
    : ensemble(run),
      index(member.index),
      plan(std::move(trials)),
      model(seldom::with_new_drugs(run, member, plan)),
      starts(states_at_zero(run, model, plan)),
      sources_(identifiers(source_names(run.frame, plan))),
      treatments_(identifiers(data::names_of(plan.treatments))) {}

std::string MemberModel::level(std::size_t source) const {
  return (source < model.nodes.size() ? "x_" : "u_") + sources_[source];
}

std::string MemberModel::weight(std::size_t node, std::size_t corner) const {
  return fmt::format("w_{}__{}", sources_[node], corner);
}

std::string MemberModel::of_edge(char symbol, std::size_t node, std::size_t regulator) const {
  const std::vector<ode::Regulator>& all = model.nodes[node].regulators;
  const std::size_t source = all[regulator].source;
  const bool repeated = std::ranges::count(all, source, &ode::Regulator::source) > 1;
  return fmt::format("{}_{}__{}{}", symbol, sources_[source], sources_[node],
                     repeated ? fmt::format("__{}", regulator) : "");
}

std::string MemberModel::of_effect(std::string_view name, std::size_t effect) const {
  return fmt::format("{}_{}__{}", name, treatments_[model.effects[effect].drug], effect);
}

std::vector<Constant> MemberModel::constants() const {
  std::vector<Constant> all;
  const auto positive = [&](std::string id, double value, seldom::Range range) {
    all.push_back(
        {std::move(id), value, std::min(range.lower, value), std::max(range.upper, value), true});
  };
  const auto around = [](double value) { return seldom::Range{value / 100, value * 100}; };
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ode::Node& node = model.nodes[i];
    positive(tau(i), node.tau, around(node.tau));
    for (std::size_t c = 0; c < node.weights.size(); ++c) {
      all.push_back({weight(i, c), node.weights[c]});
    }
    for (std::size_t j = 0; j < node.regulators.size(); ++j) {
      positive(of_edge('n', i, j), node.regulators[j].n, ensemble.recipe.priors.n_range);
      positive(of_edge('k', i, j), node.regulators[j].k, ensemble.recipe.priors.k_range);
      if (const double fade = node.regulators[j].fade; fade > 0)
        positive(of_edge('f', i, j), fade, around(fade));
    }
  }
  for (std::size_t e = 0; e < model.effects.size(); ++e) {
    all.push_back({of_effect("strength", e), model.effects[e].strength});
    const ode::DoseCurve& curve = model.effects[e].curve;
    if (curve.is_straight()) continue;
    positive(of_effect("affinity", e), curve.affinity, around(curve.affinity));
    positive(of_effect("slope", e), curve.slope, ensemble.recipe.priors.slope_range);
  }
  return all;
}

}  // namespace sigweave::exports
