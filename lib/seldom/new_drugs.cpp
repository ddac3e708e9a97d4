#include "seldom/new_drugs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/courses.hpp"

namespace sigweave::seldom {
namespace {

std::vector<ode::Effect> typical_forms(const ode::Model& model, int but_drug) {
  std::map<ode::InhibitorForm, std::vector<double>> strengths;
  for (const ode::Effect& effect : model.effects) {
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
    if (std::ranges::count(member.model.effects, t, &ode::Effect::drug) > 0) continue;
    std::ranges::copy(effects_of(ensemble.frame, t, plan.treatments[t], forms),
                      back_inserter(model.effects));
  }
  return model;
}

void treat_as_new(ode::Model& model, int drug) {
  const std::vector<ode::Effect> forms = typical_forms(model, drug);
  for (ode::Effect& effect : model.effects) {
    if (!std::cmp_equal(effect.drug, drug)) continue;
    const auto form = std::ranges::find(forms, effect.form, &ode::Effect::form);
    // Far enough from its bounds for a later fit to start there.
    effect.strength = form != forms.end() ? form->strength : 0.01;
  }
}

}  // namespace sigweave::seldom
