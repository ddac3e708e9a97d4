#include "seldom/new_drugs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/courses.hpp"

namespace sigweave::seldom {
namespace {

/// Far enough from its bound for a later fit to start there.
constexpr double faint_strength = 0.01;

/// A drug is not expected to raise its target, so one that does counts as not lowering it.
ode::Effect as_inhibitor(ode::Effect effect) {
  if (effect.form != ode::InhibitorForm::headroom) return effect;
  return {effect.drug, effect.target, ode::InhibitorForm::production, faint_strength, effect.curve};
}

std::vector<ode::Effect> typical_forms(const ode::Model& model, int but_drug) {
  std::map<ode::InhibitorForm, std::vector<double>> strengths;
  for (const ode::Effect effect : model.effects | std::views::transform(as_inhibitor)) {
    if (!std::cmp_equal(effect.drug, but_drug)) strengths[effect.form].push_back(effect.strength);
  }
  if (strengths.empty()) return {{.form = ode::InhibitorForm::activity, .strength = 0.9}};
  std::vector<ode::Effect> forms;
  forms.reserve(strengths.size());
  for (const auto& [form, values] : strengths)
    forms.push_back({.form = form, .strength = median(values)});
  return forms;
}

/// Multiples of the golden ratio spread any number of members evenly over the log of the dose.
ode::DoseCurve likely_curve(const data::Dataset& data, const Member& member) {
  const auto is_straight = [](const ode::Effect& effect) { return effect.curve.is_straight(); };
  if (std::ranges::all_of(member.model.effects, is_straight)) return {};
  const double least = least_new_dose(data);
  return {std::pow(least, -std::fmod(0.5 + member.index * std::numbers::phi, 1))};
}

/// Makes each corner of a node act as if the regulator at `position` were on, by `strength`, as far
/// as the drug's input is on.
void pull_on(ode::Node& node, std::size_t position, const ode::Regulator& drug, double strength) {
  if (!std::ranges::contains(node.regulators, drug.source, &ode::Regulator::source)) {
    if (node.regulators.size() == ode::in_degree_limit) {
      throw InputError("new drugs with inhibiting sites give a node over {} regulators",
                       ode::in_degree_limit);
    }
    add_regulator(node, drug);
  }
  std::vector<double>& weights = node.weights;
  for (std::size_t corner = weights.size() / 2; corner < weights.size(); ++corner)
    weights[corner] =
        std::lerp(weights[corner], weights[corner | std::size_t{1} << position], strength);
}

/// The mirror of an effect, for a site whose protein's activity is 1 - x: it is 1 - B, or 1 - H on
/// each edge that leaves the site, that the drug multiplies by 1 - strength * curve(dose).
void add_mirrored(ode::Model& model, ode::Effect effect, std::size_t input) {
  if (effect.form != ode::InhibitorForm::activity) {
    if (effect.form == ode::InhibitorForm::production) effect.form = ode::InhibitorForm::headroom;
    return model.effects.push_back(effect);
  }
  constexpr double straight = 1e-5;  // as an affinity, it bends the curve by less than that
  const ode::Regulator drug{input, effect.curve.slope,
                            1 / std::max(effect.curve.affinity, straight)};
  for (ode::Node& node : model.nodes) {
    for (std::size_t j = 0; j < node.regulators.size(); ++j) {
      if (node.regulators[j].source == effect.target) pull_on(node, j, drug, effect.strength);
    }
  }
}

}  // namespace

double least_new_dose(const data::Dataset& data) {
  double least = 1;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const std::vector<double> doses = data::applied_doses(data, t);
    if (data.treatments[t].is_inhibitor() && doses.size() > 1)
      least = std::min(least, doses.front() < 1 ? doses.front() : doses.front() / doses.back());
  }
  return least;
}

ode::Model with_new_drugs(const Ensemble& ensemble, const Member& member, const Plan& plan) {
  const int unseen = member.bag < 0 ? -1 : ensemble.frame.bags[member.bag].drug;
  std::vector<ode::Effect> forms = typical_forms(member.model, unseen);
  const ode::DoseCurve curve = likely_curve(ensemble.data, member);
  for (ode::Effect& form : forms) form.curve = curve;
  ode::Model model = member.model;
  for (std::size_t t = 0; t < plan.treatments.size(); ++t) {
    if (std::ranges::contains(member.model.effects, t, &ode::Effect::drug)) continue;
    model.effects.append_range(effects_of(ensemble.frame, t, plan.treatments[t], forms));
  }
  const std::vector<std::size_t> raising = raising_drugs(ensemble.frame, plan);
  for (std::size_t i = 0; i < raising.size(); ++i) {
    if (!plan.trials.empty() && !gives(plan, raising[i])) continue;
    for (const std::string& site : plan.treatments[raising[i]].inhibiting_sites) {
      for (ode::Effect effect : forms) {
        effect.drug = raising[i];
        effect.target = ensemble.frame.source_of(site).value();
        add_mirrored(model, effect, ensemble.frame.sources() + i);
      }
    }
  }
  return model;
}

void treat_as_new(ode::Model& model, int drug) {
  const std::vector<ode::Effect> forms = typical_forms(model, drug);
  for (ode::Effect& effect : model.effects) {
    if (!std::cmp_equal(effect.drug, drug)) continue;
    effect = as_inhibitor(effect);
    const auto form = std::ranges::find(forms, effect.form, &ode::Effect::form);
    effect.strength = form != forms.end() ? form->strength : faint_strength;
  }
}

}  // namespace sigweave::seldom
