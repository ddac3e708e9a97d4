#include "seldom/train/problem.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "seldom/train/prior.hpp"

namespace sigweave::seldom {
namespace {

using ode::InhibitorForm;

constexpr std::size_t max_in_degree_limit = 8;
constexpr std::size_t state_limit = 2000;

/// The cost is cubic in a panel's conditions, and every line is simulated through all its times.
void check_panel(const data::Dataset& data, const Settings& settings) {
  constexpr std::size_t condition_limit = 1500, time_limit = 200;
  if (settings.recipe.steps == Protocol::paper || settings.scale == ScaleChoice::maximum)
    throw InputError("the paper's protocol and scale are for one cell line; drop them or --panel");
  std::set<std::vector<double>> conditions;
  for (const data::Experiment& experiment : data.experiments) conditions.insert(experiment.doses);
  if (conditions.size() > condition_limit || data.times().size() > time_limit) {
    throw InputError(
        "the lines have {} distinct conditions and {} times; a panel's limits are {} and {}",
        conditions.size(), data.times().size(), condition_limit, time_limit);
  }
}

Settings validated(Settings settings, const data::Dataset& data) {
  if (data.is_panel()) check_panel(data, settings);
  if (settings.in_degree() < 1) throw InputError("--max-in-degree must be at least 1");
  if (settings.in_degree() > max_in_degree_limit) {
    throw InputError("--max-in-degree {} is over the limit of {}", settings.in_degree(),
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

/// A strength that is to be learned is missing.
std::vector<ode::Effect> forms_of(const Settings& settings) {
  const auto form = [&](InhibitorForm chosen) {
    return ode::Effect{.form = chosen, .strength = settings.strength().value_or(missing)};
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
    effects.append_range(effects_of(frame, t, data.treatments[t], forms));
  }
  return effects;
}

/// From well under the first sampling time to well over the last. Hidden nodes come in chains that
/// share one delay, so with a given network each may be quicker.
Range lifetimes(const data::Dataset& data, const Settings& settings) {
  const std::vector<double> times = data.times();
  const double first = *std::ranges::upper_bound(times, 0.0);
  if (first == times.back() && !settings.network) {
    const Range shares = settings.recipe.treatments.steady_tau;
    return {shares.lower * first, shares.upper * first};
  }
  return {std::max(first / (settings.network ? 10 : 4), times.back() * 1e-4), times.back() * 4};
}

/// From a fade that barely shows at the last time to one that is nearly over at the first.
std::optional<Latitude> fade_latitude(const data::Dataset& data, const Recipe& recipe) {
  const std::vector<double> times = data.times();
  const double first = *std::ranges::upper_bound(times, 0.0);
  if (!recipe.treatments.fading || first == times.back()) return std::nullopt;
  return Latitude{{0.3 / times.back(), 3 / first}, recipe.priors.fade};
}

/// For doses that are these shares of the largest. One dose shows no curve.
std::optional<CurveLatitude> dose_latitude(const std::set<double>& levels, const Recipe& recipe) {
  const auto least = levels.upper_bound(0);
  if (!recipe.treatments.dose_curves || std::distance(least, levels.end()) < 2) return std::nullopt;
  const Recipe::Priors& priors = recipe.priors;
  return CurveLatitude{{priors.slope_range, priors.slope},
                       {{*least / priors.dose_reach, priors.dose_reach}, priors.half_dose}};
}

void add_curves(Problem& problem) {
  const Recipe::Priors& priors = problem.recipe().priors;
  const auto latitude_of = [&](std::vector<double> ode::Phase::* kind, std::size_t index) {
    std::set<double> levels;
    for (const ode::Course& course : problem.courses)
      levels.insert((course.phases.back().*kind)[index]);
    return dose_latitude(levels, problem.recipe());
  };
  const CurveLatitude usual{{priors.n_range, priors.n}, {priors.k_range, priors.k}};
  problem.hills.assign(problem.frame.states.size(), usual);
  for (std::size_t i = 0; i < problem.frame.inputs.size(); ++i)
    problem.hills.push_back(latitude_of(&ode::Phase::inputs, i).value_or(usual));
  for (std::size_t t = 0; t < problem.frame.cues.size(); ++t)
    problem.dose_curves.push_back(latitude_of(&ode::Phase::doses, t));
  for (ode::Effect& effect : problem.effects) {
    if (const auto& curve = problem.dose_curves[effect.drug])
      effect.curve = {1 / curve->k.usual(), curve->n.usual()};
  }
}

void add_hill_moments(Problem& problem) {
  const Frame& frame = problem.frame;
  problem.hill_moments.resize(frame.sources());
  for (std::size_t source = 0; source < frame.sources(); ++source) {
    std::vector<double> hills;
    if (source < frame.signals()) hills = problem.observed.means.column(source);
    for (std::size_t e = 0; source >= frame.states.size() && e < problem.courses.size(); ++e)
      hills.push_back(problem.courses[e].phases.back().inputs[source - frame.states.size()]);
    std::erase_if(hills, is_missing);
    for (double& level : hills)
      level = ode::hill(problem.new_edge(source), std::clamp(level, 0.0, 1.0));
    if (hills.size() > 1) problem.hill_moments[source] = {mean(hills), variance(hills)};
  }
}

/// A drug raises a target whose reading clearly rises with it, and may lower any other. Each search
/// for a strength starts at its prior's centre.
void add_strengths(Problem& problem) {
  constexpr double clear_rise = 0.3;
  const Observations& observed = problem.observed;
  problem.raises_target.resize(problem.frame.cues.size());
  const bool may_rise =
      problem.settings.form() == FormChoice::learned && problem.recipe().treatments.side_effects;
  for (ode::Effect& effect : problem.effects) {
    if (effect.target >= problem.frame.signals()) continue;
    std::vector<double> given(observed.times.size(), missing);
    for (std::size_t e = 0; e < observed.experiments(); ++e) {
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
        if (observed.times[row] > 0)
          given[row] = effect.curve(problem.courses[e].phases.back().doses[effect.drug]);
      }
    }
    if (!(correlation(given, observed.means.column(effect.target)) > clear_rise)) continue;
    problem.raises_target[effect.drug] = true;
    if (may_rise && effect.form == InhibitorForm::production) effect.form = InhibitorForm::headroom;
  }
  for (ode::Effect& effect : problem.effects) {
    if (is_missing(effect.strength)) effect.strength = logistic(problem.prior_of(effect).centre);
  }
}

/// Adds the untreated experiment that was not run, as readings that stay at its start.
void add_rest(Problem& problem) {
  const double weight = problem.recipe().treatments.rest;
  if (weight == 0 || control_of(problem.data)) return;
  const Trial untreated{{{0, std::vector<double>(problem.data.treatments.size())}},
                        problem.data.times()};
  const ode::Course& course = problem.courses.emplace_back(
      courses_of(problem.data, problem.frame, {problem.data.treatments, {untreated}}).front());
  Observations& observed = problem.observed;
  const std::size_t first = observed.times.size();
  observed.times.append_range(course.times);
  observed.first_row.push_back(observed.times.size());
  for (Matrix* table : {&observed.means, &observed.counts, &observed.scatter}) {
    Matrix longer(observed.times.size(), table->columns());
    std::ranges::copy(table->flat(), longer.flat().begin());
    *table = std::move(longer);
  }
  for (std::size_t row = first; row < observed.times.size(); ++row) {
    for (std::size_t s = 0; s < problem.frame.signals(); ++s) {
      observed.means(row, s) = course.initial[s];
      observed.counts(row, s) = is_missing(course.initial[s]) ? 0 : weight;
    }
  }
}

}  // namespace

Problem::Problem(data::Dataset dataset, Settings chosen)
    : data(std::move(dataset)),
      settings(validated(std::move(chosen), data)),
      frame(make_frame(data, settings)) {
  effects = trained_effects(data, frame, settings);
  learns_strengths = !settings.strength();
  tau = lifetimes(data, settings);
  fade = fade_latitude(data, recipe());
  for (std::size_t i = 0; i < frame.states.size(); ++i)
    learns_initial.push_back(i >= frame.signals() ||
                             std::ranges::any_of(frame.initial.column(i), is_missing));
  support = prior_support(*this);
  signs = prior_signs(*this);
  add_curves(*this);
  add_hill_moments(*this);
  add_strengths(*this);
  add_rest(*this);
}

Problem::Problem(const Problem& panel, data::Dataset line, Frame line_frame)
    : Latitudes(panel),
      data(std::move(line)),
      settings(panel.settings),
      frame(std::move(line_frame)) {
  add_rest(*this);
}

double Latitude::usual() const {
  return range.lower * std::pow(range.upper / range.lower, logistic(prior.centre));
}

std::vector<double> in_bag(const Problem& problem, const Ddn& ddn) {
  std::vector<double> weights(problem.courses.size(), 1);
  for (std::size_t e = 0; ddn.bag >= 0 && e < problem.data.experiments.size(); ++e) {
    if (problem.frame.bags[ddn.bag].left_out[e]) weights[e] = 0;
  }
  return weights;
}

std::vector<double> bootstrap_weights(const Problem& problem, const Ddn& ddn) {
  Random random = random_for(problem, ddn, Draw::experiment_weights);
  std::vector<double> weights = in_bag(problem, ddn);
  const double experiments = mean(weights);
  for (double& weight : weights) weight *= random.gamma(problem.recipe().sampling.bootstrap_shape);
  const double centre = mean(weights) / experiments;
  for (double& weight : weights) weight /= centre;
  return weights;
}

Recipe::Prices Problem::prices() const {
  Recipe::Prices prices = recipe().prices;
  const auto rise = std::max<double>(data.lines.size(), 1);
  for (double* price :
       {&prices.edge, &prices.input, &prices.fading, &prices.prior_discount, &prices.loop})
    *price *= rise;
  return prices;
}

Normal Problem::prior_of(const ode::Effect& effect) const {
  const bool blocks = effect.form == InhibitorForm::activity && !raises_target[effect.drug];
  return blocks ? recipe().priors.activity : recipe().priors.strength;
}

ode::Regulator Problem::new_edge(std::size_t source, bool fades) const {
  return {source, hills[source].n.usual(), hills[source].k.usual(),
          fades && fade ? fade->usual() : 0};
}

ode::Model Problem::blank_model() const {
  const ode::Node idle{.tau = std::sqrt(tau.lower * tau.upper)};
  return {std::vector<ode::Node>(frame.states.size(), idle), effects};
}

std::size_t Problem::parameter_count(const ode::Model& model) const {
  std::size_t count = learns_strengths ? model.effects.size() : 0;
  for (const ode::Effect& effect : model.effects) count += effect.curve.is_straight() ? 0 : 2;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ode::Node& node = model.nodes[i];
    for (const ode::Regulator& edge : node.regulators) count += edge.fade > 0 ? 1 : 0;
    count += 2 * node.regulators.size() + node.weights.size() + (learns_initial[i] ? 2 : 1);
  }
  return count;
}

}  // namespace sigweave::seldom
