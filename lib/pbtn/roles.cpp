#include "pbtn/roles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::pbtn {
namespace {

/// A memory is the logit that a node's own being on adds.
constexpr double leaning_share = 0.5, least_memory = 3, most_memory = 18;
constexpr double sure_start_share = 0.8, sure_start_angle = 0.3;
/// Ratios of densities are cut off here, so that their product fits a double.
constexpr double largest_log_ratio = 300;

/// Few rows from the prior keep a node on, so few could take over from a receptor that is seen. Its
/// proposals lean towards those that do: by a positive basal weight, a strong edge from itself, and
/// a start near 1.
void lean(const Model& model, std::span<float> row, std::size_t target, Dice& dice) {
  if (!model.seen_on_at_start(target)) return;
  const ModelOptions& options = model.options();
  float& basal = row[model.layout().basal(0)];
  if (options.constitutive > 0 && dice.chance(leaning_share)) basal = std::abs(basal);
  if (options.self_edges && dice.chance(leaning_share)) {
    const double memory = std::lerp(least_memory, most_memory, double{dice.uniform()});
    row[target] = static_cast<float>(memory / options.gamma);
  }
  if (options.learn_start && dice.chance(sure_start_share)) {
    row[model.layout().start(0)] = square(std::cos(sure_start_angle * dice.uniform()));
  }
}

/// The log of a row's density after `lean`, over its density in the prior.
double log_lean(const Model& model, std::span<const float> row, std::size_t target) {
  if (!model.seen_on_at_start(target)) return 0;
  const ModelOptions& options = model.options();
  double ratio = 1;
  if (options.constitutive > 0) {
    const bool is_positive = row[model.layout().basal(0)] > 0;
    ratio *= std::lerp(1.0, is_positive ? 1 / options.constitutive : 0, leaning_share);
  }
  if (options.self_edges) {
    const double memory = options.gamma * row[target];
    const bool remembers = memory >= least_memory && memory <= most_memory;
    const double log_ratio = std::log(options.gamma / (most_memory - least_memory)) -
                             model.log_prior_of_weight(target, target, row[target]);
    ratio *= std::lerp(1.0, remembers ? std::exp(std::min(log_ratio, largest_log_ratio)) : 0,
                       leaning_share);
  }
  if (options.learn_start) {
    const bool is_sure = row[model.layout().start(0)] > square(std::cos(sure_start_angle));
    ratio *=
        std::lerp(1.0, is_sure ? std::numbers::pi / 2 / sure_start_angle : 0, sure_start_share);
  }
  return std::log(ratio);
}

}  // namespace

RoleChange other_role(const Model& model, std::span<const float> parameters, std::size_t target,
                      double favour, Dice& dice) {
  const Layout& layout = model.layout();
  const double log_odds =
      logit(model.receptor_share(target)) + (model.seen_on_at_start(target) ? favour : 0);
  if (!model.is_receptor(parameters, target)) {
    const std::span row = parameters.subspan(layout.weight(0, target), layout.row_size());
    return {model.receptor_row(target), log_odds + log_lean(model, row, target)};
  }
  std::vector<float> row = model.draw_row(target, dice);
  lean(model, row, target, dice);
  const double log_ratio = -log_odds - log_lean(model, row, target);
  return {std::move(row), log_ratio};
}

}  // namespace sigweave::pbtn
