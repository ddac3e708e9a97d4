#include "seldom/train/problem.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/courses.hpp"

namespace sigweave::seldom {
namespace {

using ode::InhibitorForm;

constexpr std::size_t max_in_degree_limit = 8;
constexpr std::size_t state_limit = 2000;

Settings validated(Settings settings, const data::Dataset& data) {
  if (settings.max_in_degree < 1) throw InputError("--max-in-degree must be at least 1");
  if (settings.max_in_degree > max_in_degree_limit) {
    throw InputError("--max-in-degree {} is over the limit of {}", settings.max_in_degree,
                     max_in_degree_limit);
  }
  if (const double strength = settings.inhibitor_strength.value_or(1);
      !(strength > 0 && strength <= 1)) {
    throw InputError("--inhibitor-strength {} is not above 0 and at most 1", strength);
  }
  if (!(settings.pre_incubation >= 0) || std::isinf(settings.pre_incubation)) {
    throw InputError("--pre-incubation {} is not a length of time", settings.pre_incubation);
  }
  if (settings.evaluations < 1) throw InputError("--evaluations must be at least 1");
  const std::size_t states =
      std::max(data.signals.size(), settings.network ? settings.network->nodes.size() : 0);
  if (states > state_limit) {
    throw InputError("{} signals or nodes are over the limit of {} for SELDOM", states,
                     state_limit);
  }
  for (const data::Experiment& experiment : data.experiments) {
    for (const data::Sample& sample : experiment.samples) {
      if (sample.time > 0 && !std::ranges::all_of(sample.values, is_missing)) return settings;
    }
  }
  throw InputError("the data have no value after time zero, so there is nothing to fit");
}

/// A form's strength is where its search starts, unless it is given.
std::vector<ode::Effect> forms_of(const Settings& settings) {
  const auto form = [&](InhibitorForm chosen) {
    return ode::Effect{.form = chosen, .strength = settings.strength().value_or(0.9)};
  };
  switch (settings.form()) {
    case FormChoice::production:
      return {form(InhibitorForm::production)};
    case FormChoice::activity:
      return {form(InhibitorForm::activity)};
    case FormChoice::rate:
      return {form(InhibitorForm::rate)};
    case FormChoice::learned:
      break;
  }
  if (settings.inhibitor_strength) {
    throw InputError(
        "--inhibitor-strength needs an --inhibitor-form, as a drug's form is "
        "otherwise learned through its strengths");
  }
  return {form(InhibitorForm::production), form(InhibitorForm::activity)};
}

/// A drug that no experiment has is left to be predicted like a new one.
std::vector<ode::Effect> trained_effects(const data::Dataset& data, const Frame& frame,
                                         const Settings& settings) {
  const std::vector<ode::Effect> forms = forms_of(settings);
  std::vector<ode::Effect> effects;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (!settings.strength() && data.highest_dose(t) == 0) continue;
    std::ranges::copy(effects_of(frame, t, data.treatments[t], forms), back_inserter(effects));
  }
  return effects;
}

/// From well under the first sampling time to well over the last. Hidden nodes come in chains that
/// share one delay, so with a given network each may be quicker.
Range lifetimes(const data::Dataset& data, const Settings& settings) {
  const std::vector<double> times = data.times();
  const double first = *std::ranges::upper_bound(times, 0.0);
  return {std::max(first / (settings.network ? 10 : 4), times.back() * 1e-4), times.back() * 4};
}

}  // namespace

Problem::Problem(data::Dataset dataset, Settings chosen)
    : data(std::move(dataset)),
      settings(validated(std::move(chosen), data)),
      frame(make_frame(data, settings)),
      observed(observe(data, frame.scales)),
      courses(courses_of(data, frame, plan_of(data))),
      effects(trained_effects(data, frame, settings)),
      learns_strengths(!settings.strength()),
      tau(lifetimes(data, settings)) {}

bool Problem::learns_initial(std::size_t node) const {
  return node >= frame.signals() || is_missing(frame.initial(0, node));
}

ode::Model Problem::blank_model() const {
  const ode::Node idle{.tau = std::sqrt(tau.lower * tau.upper)};
  return {std::vector<ode::Node>(frame.states.size(), idle), effects};
}

std::size_t Problem::parameter_count(const ode::Model& model) const {
  std::size_t count = learns_strengths ? model.effects.size() : 0;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ode::Node& node = model.nodes[i];
    count += 2 * node.regulators.size() + node.weights.size() + (learns_initial(i) ? 2 : 1);
  }
  return count;
}

}  // namespace sigweave::seldom
