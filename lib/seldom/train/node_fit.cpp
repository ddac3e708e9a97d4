#include "seldom/train/node_fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sigweave::seldom {
namespace {

bool reads(const ode::Model& alone, std::size_t source) {
  return std::ranges::contains(alone.nodes[0].regulators, source + 1, &ode::Regulator::source);
}

/// `edge` is of a node fitted alone.
const Candidate& candidate_for(const NodeFit& fit, const ode::Regulator& edge) {
  return *std::ranges::find_if(fit.candidates, [&](const Candidate& one) {
    return one.source + 1 == edge.source && one.fades == (edge.fade > 0);
  });
}

/// Of all its regulators.
double price_of(const NodeFit& fit, const Attempt& attempt) {
  const ode::Node& node = attempt.model.nodes[0];
  const std::vector<double> slopes = ode::slopes(node, std::vector(node.regulators.size(), 0.5));
  double price = 0;
  for (std::size_t j = 0; j < slopes.size(); ++j) {
    const Candidate& edge = candidate_for(fit, node.regulators[j]);
    price += edge.price + (edge.sign * slopes[j] < 0 ? edge.discount : 0);
  }
  return price;
}

std::vector<NodeFit*> pointers_to(std::span<NodeFit> fits) {
  std::vector<NodeFit*> all;
  all.reserve(fits.size());
  for (NodeFit& fit : fits) all.push_back(&fit);
  return all;
}

}  // namespace

std::size_t NodeFit::source(std::size_t position) const {
  return best.model.nodes[0].regulators[position].source - 1;
}

ode::Node NodeFit::node() const {
  ode::Node node = best.model.nodes[0];
  for (ode::Regulator& regulator : node.regulators) --regulator.source;
  return node;
}

std::vector<ode::Effect> NodeFit::effects() const {
  std::vector<ode::Effect> effects = best.model.effects;
  for (ode::Effect& effect : effects)
    effect.target = effect.target == 0 ? best.first_state : effect.target - 1;
  return effects;
}

NodeFitter::NodeFitter(Task task) : task_(std::move(task)) {
  if (const std::size_t most = recipe().search.weeding_experiments; data_.grid.experiments > most)
    weeding_ = heaviest_experiments(data_.grid, data_.readings, most);
}

std::vector<NodeFit> NodeFitter::start(const ode::Model& model, Candidates candidates) const {
  std::vector<NodeFit> fits(model.nodes.size());
  for (std::size_t i = 0; i < fits.size(); ++i) {
    fits[i] = {std::move(candidates[i]),
               {{{model.nodes[i]}, {}}, i, std::max(1.0, count_readings(data_.readings, i))}};
    for (ode::Regulator& regulator : fits[i].best.model.nodes[0].regulators) ++regulator.source;
    update_effects(fits[i].best);
  }
  refit(pointers_to(fits));
  return fits;
}

void NodeFitter::grow(std::span<NodeFit> fits, Growth growth) const {
  const std::size_t most = growth.in_degree + growth.extra_inputs;
  for (std::vector<NodeFit*> growing = pointers_to(fits); !growing.empty(); refit(growing)) {
    std::erase_if(growing, [&](const NodeFit* fit) { return fit->in_degree() >= most; });
    growing = add_best(growing, recipe().search.shortlist, growth);
  }
}

std::vector<std::vector<double>> NodeFitter::prune(std::span<NodeFit> fits) const {
  std::vector<std::vector<double>> gains(fits.size());
  for (std::vector<NodeFit*> shrinking = pointers_to(fits); !shrinking.empty();) {
    std::vector<Field> fields;
    for (NodeFit* fit : std::exchange(shrinking, {})) {
      Field& field = fields.emplace_back(Field{fit});
      for (std::size_t j = 0; j < fit->in_degree(); ++j) field.attempts.push_back(without(*fit, j));
    }
    run(fields, recipe().search.refit);
    for (auto& [fit, simpler] : fields) {
      const auto weakest = std::ranges::min_element(simpler, {}, &Attempt::cost);
      if (weakest != simpler.end() && weakest->cost < fit->best.cost) {
        fit->best = std::move(*weakest);
        shrinking.push_back(fit);
        continue;
      }
      for (std::size_t j = 0; j < simpler.size(); ++j) {
        // A negative price keeps an edge of the prior, but is no fit that the edge buys.
        const double credit =
            std::min(0.0, candidate_for(*fit, fit->best.model.nodes[0].regulators[j]).price);
        gains[fit - fits.data()].push_back(
            std::max(0.0, simpler[j].cost - fit->best.cost + credit) / fit->best.expected_loss);
      }
    }
  }
  return gains;
}

void NodeFitter::replace(std::span<NodeFit> fits, std::span<const std::size_t> positions) const {
  for (std::size_t f = 0; f < fits.size(); ++f) {
    const Candidate struck =
        candidate_for(fits[f], fits[f].best.model.nodes[0].regulators[positions[f]]);
    fits[f].best = without(fits[f], positions[f]);
    std::erase(fits[f].candidates, struck);
  }
  refit(pointers_to(fits));
  add_best(pointers_to(fits), recipe().search.stand_ins);
}

double NodeFitter::misfit(const NodeFit& fit) const {
  const double loss =
      ode::grid_loss(fit.best.model, data_.grid, data_.readings, fit.best.first_state);
  return std::max(1.0, loss / fit.best.expected_loss);
}

std::vector<bool> NodeFitter::activations(const NodeFit& fit) const {
  const ode::Node& node = fit.best.model.nodes[0];
  std::vector<double> hills(node.regulators.size());
  for (std::size_t j = 0; j < hills.size(); ++j) hills[j] = mean_hill(node.regulators[j]);
  std::vector<bool> rising;
  for (const double slope : ode::slopes(node, hills)) rising.push_back(slope > 0);
  return rising;
}

void NodeFitter::run(std::span<Field> fields, std::size_t evaluations, Pass pass) const {
  const GridData& data = pass == Pass::weeding && weeding_ ? *weeding_ : data_;
  std::vector<Attempt*> all;
  for (Field& field : fields) {
    for (Attempt& attempt : field.attempts) all.push_back(&attempt);
  }
  const Freedom freedom{.strengths = task_.fits_strengths, .source_shift = 1};
  fit_on_grid(task_.problem, all, data.grid, data.readings, {evaluations, freedom});
  if (pass == Pass::full) lines_.sum_costs(all, freedom);
  for (auto& [fit, attempts] : fields) {
    for (Attempt& attempt : attempts) attempt.cost += price_of(*fit, attempt);
  }
}

void NodeFitter::refit(std::span<NodeFit* const> fits) const {
  std::vector<Field> fields;
  for (NodeFit* fit : fits)
    fields.emplace_back(Field{fit}).attempts.push_back(std::move(fit->best));
  run(fields, recipe().search.refit);
  for (auto& [fit, attempts] : fields) fit->best = std::move(attempts.front());
}

std::vector<Candidate> NodeFitter::shortlist(const NodeFit& fit, std::size_t length,
                                             Growth growth) const {
  const ode::Node& node = fit.best.model.nodes[0];
  std::vector<Candidate> taken, others = fit.candidates;
  for (const ode::Regulator& edge : node.regulators)
    std::erase(others, taken.emplace_back(candidate_for(fit, edge)));
  Shortlist::Limits limits{length};
  if (taken.size() >= growth.in_degree) {
    const std::size_t states = task_.problem.frame.states.size();
    std::erase_if(others, [&](const Candidate& one) { return one.source < states; });
    limits = {recipe().search.stand_ins, recipe().search.clear_profit};
  }
  // A node without regulators has learned its tau from drift alone.
  const Range tau = task_.problem.tau;
  return shortlist_(fit.best.first_state,
                    taken.empty() ? tau.lower * std::pow(tau.upper / tau.lower, 0.3) : node.tau,
                    taken, others, limits);
}

std::vector<NodeFit*> NodeFitter::add_best(std::span<NodeFit* const> fits, std::size_t entrants,
                                           Growth growth) const {
  std::vector<Field> fields;
  for (NodeFit* fit : fits) {
    Field& field = fields.emplace_back(Field{fit});
    for (const Candidate& candidate : shortlist(*fit, entrants, growth)) {
      Attempt& attempt = field.attempts.emplace_back(fit->best);
      ode::Regulator edge = task_.problem.new_edge(candidate.source, candidate.fades);
      ++edge.source;
      ode::add_regulator(attempt.model.nodes[0], edge);
      update_effects(attempt);
    }
  }
  const Recipe::Search& search = recipe().search;
  for (const std::size_t& evaluations : search.rounds) {
    run(fields, evaluations, &evaluations == &search.rounds.front() ? Pass::weeding : Pass::full);
    entrants = (entrants + 1) / 2;
    for (auto& [fit, attempts] : fields) {
      std::ranges::stable_sort(attempts, {}, &Attempt::cost);
      attempts.resize(std::min(attempts.size(), entrants));
    }
  }
  std::vector<NodeFit*> grown;
  for (auto& [fit, attempts] : fields) {
    if (attempts.empty()) continue;
    const double excess = attempts.front().cost - fit->best.cost;
    const double price =
        candidate_for(*fit, attempts.front().model.nodes[0].regulators.back()).price;
    const bool waits = excess < price && fit->in_degree() < growth.patient_degree;
    if (excess >= 0 && !(waits && misfit(*fit) > search.unexplained)) continue;
    fit->best = std::move(attempts.front());
    grown.push_back(fit);
  }
  return grown;
}

Attempt NodeFitter::without(const NodeFit& fit, std::size_t position) const {
  Attempt attempt = fit.best;
  ode::Node& node = attempt.model.nodes[0];
  ode::remove_regulator(node, position, mean_hill(node.regulators[position]));
  update_effects(attempt);
  return attempt;
}

/// Gives the model the effects on its node and on its regulators' activity. Those that it had
/// keep their strengths.
void NodeFitter::update_effects(Attempt& attempt) const {
  ode::Model& alone = attempt.model;
  std::vector<ode::Effect> effects;
  for (ode::Effect effect : task_.effects) {
    const bool activity = effect.form == ode::InhibitorForm::activity;
    if (activity ? !reads(alone, effect.target) : effect.target != attempt.first_state) continue;
    effect.target = activity ? effect.target + 1 : 0;
    const auto had = std::ranges::find_if(
        alone.effects, [&](const ode::Effect& old) { return old.acts_like(effect); });
    effects.push_back(had != alone.effects.end() ? *had : effect);
  }
  alone.effects = std::move(effects);
}

/// From a lattice of the grid's cells, even in both steps and experiments.
double NodeFitter::mean_hill(const ode::Regulator& regulator) const {
  constexpr std::size_t samples = 31;
  const ode::Grid& grid = data_.grid;
  double sum = 0;
  for (std::size_t k = 0; k < samples; ++k) {
    const std::size_t step = k * 7 % samples * grid.log_inputs.rows() / samples;
    const float* levels = grid.log_inputs(step, regulator.source - 1);
    const double fading = regulator.fade > 0 ? regulator.fade * ages_[step] / regulator.n : 0;
    sum +=
        ode::hill(regulator, std::exp2(levels[k * grid.experiments / samples]) * std::exp(-fading));
  }
  return sum / samples;
}

}  // namespace sigweave::seldom
