#include "seldom/recipe.hpp"

#include <cmath>
#include <type_traits>

#include "base/error.hpp"
#include "data/text.hpp"

namespace sigweave::seldom {
namespace {

/// Calls field(name, value, limits) for each number of a recipe.
void list_fields(auto& recipe, const auto& field) {
  constexpr Range share{0, 1}, small_share{0, 0.45}, amount{0, 1e6}, positive{1e-6, 1e6};
  constexpr Range count{1, 1e6}, steps{1, 1024}, logarithm{-20, 20};
  const auto normal = [&](const std::string& name, auto& prior) {
    field(name + ".centre", prior.centre, logarithm);
    field(name + ".sd", prior.sd, positive);
  };

  auto& readouts = recipe.readouts;
  field("readouts.room-below", readouts.room_below, small_share);
  field("readouts.room-above", readouts.room_above, small_share);
  field("readouts.least-noise", readouts.least_noise, positive);
  field("readouts.misfit", readouts.misfit, share);
  field("readouts.start-doubt", readouts.start_doubt, amount);
  field("readouts.outlier-cutoff", readouts.outlier_cutoff, amount);
  field("readouts.background", readouts.background, share);
  field("readouts.loading", readouts.loading, share);

  auto& treatments = recipe.treatments;
  field("treatments.dose-curves", treatments.dose_curves, share);
  field("treatments.side-effects", treatments.side_effects, share);
  field("treatments.fading", treatments.fading, share);
  field("treatments.rest", treatments.rest, amount);
  field("treatments.steady-tau.lower", treatments.steady_tau.lower, Range{1e-3, 0.25});
  field("treatments.steady-tau.upper", treatments.steady_tau.upper, Range{0.26, 10});

  auto& sampling = recipe.sampling;
  field("sampling.offered-share", sampling.offered_share, share);
  field("sampling.most-candidates", sampling.most_candidates, Range{8, 1e6});
  field("sampling.input-candidates", sampling.input_candidates, amount);
  field("sampling.prior-factor", sampling.prior_factor, amount);
  field("sampling.information-floor", sampling.information_floor, amount);
  field("sampling.sites", sampling.heeds_sites, share);
  field("sampling.bins", sampling.bins, Range{0, 256});
  field("sampling.bootstrap-shape", sampling.bootstrap_shape, Range{0.1, 1e6});
  field("sampling.folds", sampling.folds, Range{0, 100});
  field("sampling.drug-turn", sampling.drug_turn, Range{0, 100});

  auto& prices = recipe.prices;
  field("prices.edge", prices.edge, amount);
  field("prices.input", prices.input, amount);
  field("prices.input-a-reading", prices.input_a_reading, amount);
  field("prices.input-again", prices.input_again, share);
  field("prices.fading", prices.fading, amount);
  field("prices.prior-discount", prices.prior_discount, amount);
  field("prices.loop", prices.loop, amount);
  field("prices.longest-loop", prices.longest_loop, Range{1, 8});

  auto& priors = recipe.priors;
  field("priors.n.lower", priors.n_range.lower, Range{0.1, 1});
  field("priors.n.upper", priors.n_range.upper, Range{2, 10});
  field("priors.k.lower", priors.k_range.lower, Range{1e-3, 0.3});
  field("priors.k.upper", priors.k_range.upper, Range{1, 10});
  normal("priors.tau", priors.tau);
  normal("priors.n", priors.n);
  normal("priors.k", priors.k);
  normal("priors.initial", priors.initial);
  normal("priors.activity", priors.activity);
  normal("priors.strength", priors.strength);
  field("priors.dose-reach", priors.dose_reach, Range{1, 1e3});
  field("priors.slope.lower", priors.slope_range.lower, Range{0.1, 0.9});
  field("priors.slope.upper", priors.slope_range.upper, Range{1.1, 10});
  normal("priors.half-dose", priors.half_dose);
  normal("priors.slope", priors.slope);
  normal("priors.fade", priors.fade);
  normal("priors.known-effect", priors.known_effect);
  normal("priors.gate", priors.gate);
  for (std::size_t order = 0; order < priors.weight_sd.size(); ++order)
    field(fmt::format("priors.weight-sd.{}", order), priors.weight_sd[order], positive);

  auto& search = recipe.search;
  for (std::size_t r = 0; r < search.rounds.size(); ++r)
    field(fmt::format("search.round.{}", r + 1), search.rounds[r], count);
  field("search.in-degree", search.in_degree, Range{1, 8});
  field("search.extra-inputs", search.extra_inputs, Range{0, 4});
  field("search.clear-profit", search.clear_profit, amount);
  field("search.stand-ins", search.stand_ins, count);
  field("search.weeding-experiments", search.weeding_experiments, count);
  field("search.shortlist", search.shortlist, count);
  field("search.unexplained", search.unexplained, amount);
  field("search.patient-degree", search.patient_degree, Range{0, 8});
  field("search.refit", search.refit, count);
  field("search.rough", search.rough, amount);
  field("search.rough-step", search.rough_step, positive);
  field("search.joint", search.joint, count);
  field("search.polish", search.polish, count);
  field("search.repolish", search.repolish, count);
  field("search.negligible", search.negligible, amount);
  field("search.curvature.weight", search.weight_curvature, amount);
  field("search.curvature.k", search.k_curvature, amount);
  field("search.curvature.other", search.other_curvature, amount);
  field("search.centring", search.centring, share);
  field("search.starts", search.starts, steps);
  field("search.start", search.start, count);
  field("search.finish", search.finish, amount);

  auto& grid = recipe.grid;
  field("grid.data-driven", grid.data_driven, steps);
  field("grid.model-driven", grid.model_driven, steps);
  field("grid.first", grid.first, steps);
  field("grid.first-given", grid.first_given, steps);
  field("grid.first-race", grid.first_race, count);
  field("grid.refinements", grid.refinements, Range{1, 6});
  field("grid.error-to-start", grid.error_to_start, positive);
  field("grid.error-to-finish", grid.error_to_finish, positive);
  field("grid.solver-steps", grid.solver_steps, count);

  field("panel.freedom", recipe.panel.freedom, positive);
  field("panel.departure", recipe.panel.departure, positive);
  field("panel.node-evaluations", recipe.panel.node_evaluations, count);
  field("panel.evaluations", recipe.panel.evaluations, count);

  auto& network = recipe.network;
  field("network.threshold", network.threshold, amount);
  field("network.reverse-hint", network.reverse_hint, share);
  field("network.path-hint", network.path_hint, share);
  field("network.correlation-hint", network.correlation_hint, share);
  field("network.prior-hint", network.prior_hint, share);

  auto& smoothing = recipe.smoothing;
  field("smoothing.term", smoothing.term, logarithm);
  field("smoothing.any", smoothing.any, logarithm);
  field("smoothing.radial", smoothing.radial, logarithm);
  field("smoothing.own", smoothing.own, logarithm);
  field("smoothing.noise", smoothing.noise, logarithm);
  field("smoothing.decay", smoothing.decay, logarithm);
  field("smoothing.shared-sd", smoothing.shared_sd, Range{1e-3, 10});
  field("smoothing.own-sd", smoothing.own_sd, Range{1e-3, 10});
  field("smoothing.evaluations", smoothing.evaluations, count);

  auto& prediction = recipe.prediction;
  field("prediction.innovation", prediction.innovation, share);
  field("prediction.pull", prediction.pull, share);
  field("prediction.effect", prediction.effect, share);
  field("prediction.borrowed", prediction.borrowed, share);
  field("prediction.agreement.lower", prediction.agreement.lower, Range{0, 2});
  field("prediction.agreement.upper", prediction.agreement.upper, Range{0, 2});
  field("prediction.trusted-pull", prediction.trusted_pull, share);
  field("prediction.firmness", prediction.firmness, positive);
  field("prediction.telling-effect", prediction.telling_effect, positive);
  field("prediction.likeness", prediction.likeness, Range{0, 10});
  field("prediction.substrate-fall", prediction.substrate_fall, share);
  field("prediction.second-step", prediction.second_step, share);
  field("prediction.novelty", prediction.novelty, amount);
}

}  // namespace

Recipe preset(Protocol protocol) {
  Recipe recipe{protocol};
  if (protocol == Protocol::fast) return recipe;
  recipe.readouts.start_doubt = recipe.readouts.outlier_cutoff = 0;
  recipe.readouts.background = recipe.readouts.loading = false;
  recipe.treatments = {.dose_curves = false,
                       .side_effects = false,
                       .fading = false,
                       .rest = 0,
                       .steady_tau = {0.25, 4}};
  recipe.sampling.offered_share = recipe.sampling.information_floor = 0;
  recipe.sampling.heeds_sites = false;
  recipe.sampling.input_candidates = 0;
  recipe.sampling.bins = recipe.sampling.folds = recipe.sampling.drug_turn = 0;
  recipe.search.finish = 0;  // the paper has no descent by gradient
  recipe.search.repolish = 100;
  recipe.grid.refinements = 3;
  recipe.network = {
      .threshold = 0.5, .reverse_hint = 0, .path_hint = 0, .correlation_hint = 0, .prior_hint = 0};
  return recipe;
}

std::vector<std::pair<std::string, std::string>> describe(const Recipe& recipe) {
  std::vector<std::pair<std::string, std::string>> fields;
  list_fields(recipe, [&](const std::string& name, auto value, Range /*limits*/) {
    fields.emplace_back(name, fmt::format("{}", +value));
  });
  return fields;
}

void set_field(Recipe& recipe, std::string_view name, std::string_view value) {
  bool found = false;
  list_fields(recipe, [&]<class T>(const std::string& own_name, T& field, Range limits) {
    if (own_name != name) return;
    found = true;
    const double number = data::parse_number(value).value_or(NAN);
    constexpr bool whole = std::is_integral_v<T>;
    if (!(number >= limits.lower && number <= limits.upper) ||
        (whole && number != std::floor(number))) {
      throw InputError("the recipe's {} is a {}number from {} to {}, not '{}'", name,
                       whole ? "whole " : "", limits.lower, limits.upper, value);
    }
    field = static_cast<T>(number);
  });
  if (found) return;
  std::vector<std::string> names;
  for (const auto& field : describe(recipe)) names.push_back(field.first);
  throw InputError("the recipe has no field '{}'; it has {}", name, data::join(names, ", "));
}

}  // namespace sigweave::seldom
