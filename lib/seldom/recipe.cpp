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
  constexpr Range count{1, 1e6}, steps{1, 1024};
  const auto normal = [&](const std::string& name, auto& prior) {
    field(name + ".centre", prior.centre, Range{-20, 20});
    field(name + ".sd", prior.sd, positive);
  };

  auto& readouts = recipe.readouts;
  field("readouts.room-below", readouts.room_below, small_share);
  field("readouts.room-above", readouts.room_above, small_share);
  field("readouts.least-noise", readouts.least_noise, positive);
  field("readouts.unknown-noise", readouts.unknown_noise, positive);
  field("readouts.misfit", readouts.misfit, share);
  field("readouts.start-doubt", readouts.start_doubt, amount);

  auto& sampling = recipe.sampling;
  field("sampling.offered-share", sampling.offered_share, share);
  field("sampling.most-candidates", sampling.most_candidates, Range{8, 1e6});
  field("sampling.input-candidates", sampling.input_candidates, Range{0, 8});
  field("sampling.prior-factor", sampling.prior_factor, amount);
  field("sampling.information-floor", sampling.information_floor, amount);
  field("sampling.bins", sampling.bins, Range{0, 256});
  field("sampling.bootstrap-shape", sampling.bootstrap_shape, Range{0.1, 1e6});

  auto& prices = recipe.prices;
  field("prices.edge", prices.edge, amount);
  field("prices.input", prices.input, amount);
  field("prices.input-a-reading", prices.input_a_reading, amount);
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
  normal("priors.gate", priors.gate);
  for (std::size_t order = 0; order < priors.weight_sd.size(); ++order)
    field(fmt::format("priors.weight-sd.{}", order), priors.weight_sd[order], positive);

  auto& search = recipe.search;
  for (std::size_t r = 0; r < search.rounds.size(); ++r) {
    field(fmt::format("search.round.{}.evaluations", r + 1), search.rounds[r].evaluations, count);
    field(fmt::format("search.round.{}.survivors", r + 1), search.rounds[r].survivors, count);
  }
  field("search.weeding-experiments", search.weeding_experiments, count);
  field("search.refit", search.refit, count);
  field("search.joint", search.joint, count);
  field("search.polish", search.polish, count);
  field("search.repolish", search.repolish, count);
  field("search.negligible", search.negligible, amount);
  field("search.starts", search.starts, steps);
  field("search.start", search.start, count);
  field("search.finish", search.finish, count);

  auto& grid = recipe.grid;
  field("grid.data-driven", grid.data_driven, steps);
  field("grid.model-driven", grid.model_driven, steps);
  field("grid.first", grid.first, steps);
  field("grid.first-given", grid.first_given, steps);
  field("grid.finest", grid.finest, steps);
  field("grid.error-to-start", grid.error_to_start, positive);
  field("grid.error-to-finish", grid.error_to_finish, positive);

  auto& network = recipe.network;
  field("network.threshold", network.threshold, amount);
  field("network.reverse-hint", network.reverse_hint, share);
  field("network.path-hint", network.path_hint, share);
  field("network.correlation-hint", network.correlation_hint, share);
}

}  // namespace

Recipe preset(Protocol protocol) {
  Recipe recipe{protocol};
  if (protocol == Protocol::fast) return recipe;
  recipe.readouts.start_doubt = 0;
  recipe.sampling.offered_share = recipe.sampling.information_floor = 0;
  recipe.sampling.bins = 0;
  recipe.network = {.threshold = 0.5, .reverse_hint = 0, .path_hint = 0, .correlation_hint = 0};
  return recipe;
}

std::vector<std::pair<std::string, std::string>> describe(const Recipe& recipe) {
  std::vector<std::pair<std::string, std::string>> fields;
  list_fields(recipe, [&](const std::string& name, auto value, Range /*limits*/) {
    fields.emplace_back(name, fmt::format("{}", value));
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
