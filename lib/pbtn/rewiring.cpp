#include "pbtn/rewiring.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "pbtn/metropolis.hpp"

namespace sigweave::pbtn {
namespace {

/// The chance of rewiring one more target.
constexpr double another_target = 0.3;
/// The shares of the ways to rewire a target; the rest rescale a parent.
constexpr double slide_share = 0.7;
constexpr double toggle_share = 0.2;
/// The chance that one more child takes over from its parent, and the most that do.
constexpr double another_partner = 0.35;
constexpr int most_partners = 3;
/// A toggled edge is the target's own this often, which makes it oscillate or remember.
constexpr double self_share = 0.3;
/// A parent is rescaled by up to this log factor.
constexpr double widest_log_factor = 1.5;

/// A new strong weight times gamma has a gamma law, whose mean of 9 overrides a basal weight.
constexpr int strong_shape = 4;
constexpr double strong_rate = 0.45;
const double log_strong_scale = strong_shape * std::log(strong_rate) - std::lgamma(strong_shape);

/// How surely a node follows a parent that adds `drive` to its logit.
float sureness(float drive) {
  constexpr float half_sure_drive = 4.5F;
  const float ratio = std::max(drive, 0.0F) * (1 / half_sure_drive);
  const float odds = ratio * ratio * ratio * ratio;
  return odds / (1 + odds);
}

}  // namespace

Rewiring::Rewiring(const Model& model, double receptor_favour, Dice& dice)
    : model_(model),
      layout_(model.layout()),
      receptor_favour_(receptor_favour),
      dice_(dice),
      gamma_(static_cast<float>(model.options().gamma)) {}

double Rewiring::propose(Parameters& parameters, Shift shift) {
  parameters_ = parameters;
  targets_.clear();
  is_target_.reset();
  do {
    const std::size_t target = dice_.below(layout_.targets);
    if (is_target_[target]) continue;
    is_target_.set(target);
    targets_.push_back(target);
  } while (dice_.chance(another_target));
  double log_ratio = targets_.empty() ? impossible : 0;
  for (const std::size_t target : targets_) {
    if (log_ratio > impossible) log_ratio += rewire(target, shift);
  }
  return log_ratio;
}

double Rewiring::rewire(std::size_t target, Shift shift) {
  if (model_.seen_on_at_start(target) && dice_.chance(0.5)) return change_role(target);
  if (model_.is_receptor(parameters_, target)) return impossible;
  const double way = dice_.uniform();
  if (way > slide_share + toggle_share) return rescale(target, shift);
  if (way > slide_share) return toggle(target);
  int partners = 0;
  while (partners < most_partners && dice_.chance(another_partner)) ++partners;
  return shift == Shift::later ? slide_later(target, partners) : slide_earlier(target, partners);
}

double Rewiring::change_role(std::size_t target) {
  const RoleChange change = model_.other_role(parameters_, target, receptor_favour_, dice_);
  std::ranges::copy(change.row, &parameters_[layout_.weight(0, target)]);
  return change.log_ratio;
}

/// Returns the log of the prior ratio.
double Rewiring::set(std::size_t source, std::size_t target, float weight) {
  const float old = std::exchange(incoming(target)[source], weight);
  return model_.log_prior_of_weight(source, target, weight) -
         model_.log_prior_of_weight(source, target, old);
}

double Rewiring::chance_as_parent(std::size_t source, std::size_t target) const {
  return square(incoming(target)[source]) / sum_of_squares(incoming(target));
}

/// The node's children, which come on later, or its parents. The rows that are being rewired have
/// no say, so the chances are the same on the way back.
void Rewiring::find_neighbours(std::size_t node, Shift shift, Chances& chances) const {
  constexpr float stranger = 0.01F;
  float sum = 0;
  for (std::size_t other = 0; other < layout_.nodes; ++other) {
    const auto [parent, child] =
        shift == Shift::later ? std::pair(node, other) : std::pair(other, node);
    const bool counts = child < layout_.targets && !is_target_[child] && !is_target_[parent];
    chances[other] = stranger + (counts ? sureness(gamma_ * incoming(child)[parent]) : 0);
    if (other == node) chances[other] = 0;
    sum += chances[other];
  }
  // Few proposals are spent on a node without such neighbours.
  const float scale = 1 / std::max(sum, 1.0F);
  for (std::size_t other = 0; other < layout_.nodes; ++other) chances[other] *= scale;
}

/// The number of nodes stands for none.
std::size_t Rewiring::choose(const Chances& chances) {
  float left = dice_.uniform();
  std::size_t node = 0;
  while (node < layout_.nodes && (left -= chances[node]) > 0) ++node;
  return node;
}

/// A strong parent hands its weight to its child. Further children may join as partners, so that
/// the target survives the knock-down of any one of them, as it did before.
double Rewiring::slide_later(std::size_t target, int partners) {
  const std::size_t parent = strong_parent(incoming(target), dice_);
  Chances children, parents;
  find_neighbours(parent, Shift::later, children);
  const std::size_t child = choose(children);
  if (!is_free(parent, target) || !is_free(child, target)) return impossible;
  find_neighbours(child, Shift::earlier, parents);
  double log_ratio = exchange(target, parent, child) + std::log(parents[parent] / children[child]);
  for (int k = 0; k < partners; ++k) {
    const std::size_t partner = choose(children);
    if (!is_free(partner, target) || partner == child) return impossible;
    log_ratio += strengthen(partner, target, 1) - std::log(children[partner]);
  }
  return log_ratio;
}

/// Undoes `slide_later`, step by step.
double Rewiring::slide_earlier(std::size_t target, int partners) {
  std::array<std::size_t, most_partners> dropped{};
  double log_ratio = 0;
  for (int k = 0; k < partners; ++k) {
    dropped[k] = strong_parent(incoming(target), dice_);
    if (!is_free(dropped[k], target) || incoming(target)[dropped[k]] <= 0) return impossible;
    log_ratio += weaken(dropped[k], target);
  }
  const std::size_t child = strong_parent(incoming(target), dice_);
  Chances children, parents;
  find_neighbours(child, Shift::earlier, parents);
  const std::size_t parent = choose(parents);
  if (!is_free(parent, target) || !is_free(child, target)) return impossible;
  find_neighbours(parent, Shift::later, children);
  for (int k = 0; k < partners; ++k) {
    if (dropped[k] == child) return impossible;
    log_ratio += std::log(children[dropped[k]]);
  }
  return log_ratio + exchange(target, parent, child) + std::log(children[child] / parents[parent]);
}

double Rewiring::exchange(std::size_t target, std::size_t a, std::size_t b) {
  const float first = incoming(target)[a], second = incoming(target)[b];
  return set(a, target, second) + set(b, target, first);
}

/// Gives the target a strong edge of either sign, or takes one away.
double Rewiring::toggle(std::size_t target) {
  const auto log_chance = [&](std::size_t source) {
    const double any = (1 - self_share) / static_cast<double>(layout_.nodes);
    return std::log((source == target ? any + self_share : any) / 2);
  };
  if (dice_.chance(0.5)) {
    const std::size_t source = strong_parent(incoming(target), dice_);
    return is_free(source, target) ? weaken(source, target) + log_chance(source) : impossible;
  }
  const std::size_t source = dice_.chance(self_share) ? target : dice_.below(layout_.nodes);
  if (!is_free(source, target)) return impossible;
  return strengthen(source, target, dice_.chance(0.5) ? 1 : -1) - log_chance(source);
}

/// A weaker parent takes longer to switch the target on.
double Rewiring::rescale(std::size_t target, Shift shift) {
  const std::size_t source = strong_parent(incoming(target), dice_);
  if (!is_free(source, target)) return impossible;
  const double log_factor = (shift == Shift::later ? -1 : 1) * widest_log_factor * dice_.uniform();
  const double there = chance_as_parent(source, target);
  const double log_prior_ratio =
      set(source, target, incoming(target)[source] * static_cast<float>(std::exp(log_factor)));
  return log_prior_ratio + log_factor + std::log(chance_as_parent(source, target) / there);
}

// These two are each other's reverse. Their ratios leave out the chance with which `strengthen` is
// given its source and sign. `weaken` is given a `strong_parent`, and draws from the prior.
double Rewiring::strengthen(std::size_t source, std::size_t target, float sign) {
  incoming(target)[source] =
      sign * static_cast<float>(dice_.gamma(strong_shape) / strong_rate) / gamma_;
  return log_odds_of_strengthening(source, target);
}

double Rewiring::weaken(std::size_t source, std::size_t target) {
  const double log_ratio = -log_odds_of_strengthening(source, target);
  incoming(target)[source] = static_cast<float>(model_.draw_weight(source, target, dice_));
  return log_ratio;
}

double Rewiring::log_odds_of_strengthening(std::size_t source, std::size_t target) const {
  const double weight = incoming(target)[source], drive = gamma_ * std::abs(weight);
  const double log_density =
      log_strong_scale + (strong_shape - 1) * std::log(drive) - strong_rate * drive;
  return model_.log_prior_of_weight(source, target, weight) - log_density +
         std::log(chance_as_parent(source, target) / gamma_);
}

}  // namespace sigweave::pbtn
