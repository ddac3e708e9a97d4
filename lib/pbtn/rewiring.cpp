#include "pbtn/rewiring.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "pbtn/metropolis.hpp"
#include "pbtn/roles.hpp"

namespace sigweave::pbtn {
namespace {

/// The chance of rewiring one more target.
constexpr double another_target = 0.3;
/// The shares of the ways to rewire a target; the rest rescale a parent.
constexpr double slide_share = 0.7;
constexpr double toggle_share = 0.2;
/// The chance that one more child takes over from its parent, and the most that do.
constexpr double another_heir = 0.5;
constexpr int most_heirs = 4;
/// A toggled edge is the target's own this often, which makes it oscillate or remember.
constexpr double self_share = 0.3;
/// A parent is rescaled by up to this log factor.
constexpr double widest_log_factor = 1.5;

/// A new strong weight times gamma has a gamma law of this shape. This mean overrides a basal
/// weight.
constexpr int strong_shape = 4;
constexpr double strong_drive = 9;
const double log_gamma_of_shape = std::lgamma(strong_shape);

double drive_of_heirs(int heirs) { return 2 * strong_drive / heirs; }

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

std::vector<float> Rewiring::suspect(const Parameters& parameters,
                                     std::span<const float> misses) const {
  constexpr int generations = 3;
  constexpr float inherited = 0.9F, innocent = 0.2F, receptor_factor = 0.2F;
  const float all = std::reduce(misses.begin(), misses.end(), 1.0F);
  std::vector<float> blame(misses.begin(), misses.end()), next;
  for (int k = 0; k < generations; ++k, std::swap(blame, next)) {
    next.assign(misses.begin(), misses.end());
    for (std::size_t child = 0; child < layout_.targets; ++child) {
      if (blame[child] == 0) continue;
      const float* weights = &parameters[layout_.weight(0, child)];
      for (std::size_t parent = 0; parent < layout_.targets; ++parent) {
        if (parent != child)
          next[parent] += inherited * sureness(gamma_ * weights[parent]) * blame[child];
      }
    }
  }
  for (std::size_t target = 0; target < layout_.targets; ++target) {
    const float share = square(std::min(blame[target] / all, 1.0F)) *
                        (model_.is_receptor(parameters, target) ? receptor_factor : 1);
    blame[target] = share + innocent / static_cast<float>(layout_.targets);
  }
  const float sum = std::reduce(blame.begin(), blame.end());
  for (float& share : blame) share /= sum;
  return blame;
}

double Rewiring::log_chance_of_targets(std::span<const float> suspicion) const {
  double sum = 0;
  for (const std::size_t target : choices_) sum += std::log(suspicion[target]);
  return sum;
}

double Rewiring::propose(Parameters& parameters, Shift shift, std::span<const float> suspicion) {
  parameters_ = parameters;
  choices_.clear();
  targets_.clear();
  is_target_.reset();
  do {
    const std::size_t target = suspicion.empty() ? dice_.below(layout_.targets)
                                                 : choose(suspicion.first(layout_.targets - 1));
    choices_.push_back(target);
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
  int heirs = 1;
  while (heirs < most_heirs && dice_.chance(another_heir)) ++heirs;
  if (heirs == 1) return slide(target, shift);
  return shift == Shift::later ? split(target, heirs) : merge(target, heirs);
}

double Rewiring::change_role(std::size_t target) {
  const RoleChange change = other_role(model_, parameters_, target, receptor_favour_, dice_);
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

/// Their number stands for none.
std::size_t Rewiring::choose(std::span<const float> chances) {
  float left = dice_.uniform();
  std::size_t node = 0;
  while (node < chances.size() && (left -= chances[node]) > 0) ++node;
  return node;
}

/// Returns the node's chance, and shares that among the others so that it is not chosen again.
float Rewiring::take(Chances& chances, std::size_t node) const {
  const float chance = std::exchange(chances[node], 0);
  for (std::size_t other = 0; other < layout_.nodes; ++other) chances[other] /= 1 - chance;
  return chance;
}

/// A strong parent exchanges its weight with its child, or with its own parent.
double Rewiring::slide(std::size_t target, Shift shift) {
  const std::size_t from = strong_parent(incoming(target), dice_);
  Chances there, back;
  find_neighbours(from, shift, there);
  const std::size_t to = choose_node(there);
  if (!is_free(from, target) || !is_free(to, target)) return impossible;
  find_neighbours(to, opposite(shift), back);
  const float weight = incoming(target)[from], other = incoming(target)[to];
  return set(from, target, other) + set(to, target, weight) + std::log(back[from] / there[to]);
}

/// Several children take over from a strong parent, so that the target survives the knock-down of
/// any one of them, as it did before. The more they are, the less each needs to weigh.
double Rewiring::split(std::size_t target, int heirs) {
  const std::size_t parent = strong_parent(incoming(target), dice_);
  if (!is_free(parent, target) || incoming(target)[parent] <= 0) return impossible;
  Chances children, parents;
  find_neighbours(parent, Shift::later, children);
  double log_ratio = weaken(parent, target, strong_drive);
  for (int k = 0; k < heirs; ++k) {
    const std::size_t child = choose_node(children);
    if (!is_free(child, target)) return impossible;
    log_ratio += strengthen(child, target, drive_of_heirs(heirs)) - std::log(take(children, child));
    if (k > 0) continue;
    find_neighbours(child, Shift::earlier, parents);
    log_ratio += std::log(parents[parent]);
  }
  return log_ratio;
}

/// Undoes `split`, step by step.
double Rewiring::merge(std::size_t target, int heirs) {
  std::array<std::size_t, most_heirs> dropped{};
  double log_ratio = 0;
  for (int k = 0; k < heirs; ++k) {
    dropped[k] = strong_parent(incoming(target), dice_);
    if (!is_free(dropped[k], target) || incoming(target)[dropped[k]] <= 0) return impossible;
    log_ratio += weaken(dropped[k], target, drive_of_heirs(heirs));
  }
  Chances children, parents;
  find_neighbours(dropped[heirs - 1], Shift::earlier, parents);
  const std::size_t parent = choose_node(parents);
  if (!is_free(parent, target)) return impossible;
  find_neighbours(parent, Shift::later, children);
  for (int k = heirs; k-- > 0;) log_ratio += std::log(take(children, dropped[k]));
  return log_ratio + strengthen(parent, target, strong_drive) - std::log(parents[parent]);
}

/// Gives the target a strong edge of either sign, or takes one away.
double Rewiring::toggle(std::size_t target) {
  const auto log_chance = [&](std::size_t source) {
    const double any = (1 - self_share) / static_cast<double>(layout_.nodes);
    return std::log((source == target ? any + self_share : any) / 2);
  };
  if (dice_.chance(0.5)) {
    const std::size_t source = strong_parent(incoming(target), dice_);
    return is_free(source, target) ? weaken(source, target, strong_drive) + log_chance(source)
                                   : impossible;
  }
  const std::size_t source = dice_.chance(self_share) ? target : dice_.below(layout_.nodes);
  if (!is_free(source, target)) return impossible;
  return strengthen(source, target, dice_.chance(0.5) ? strong_drive : -strong_drive) -
         log_chance(source);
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
double Rewiring::strengthen(std::size_t source, std::size_t target, double mean_drive) {
  incoming(target)[source] =
      static_cast<float>(mean_drive * dice_.gamma(strong_shape) / strong_shape) / gamma_;
  return log_odds_of_strengthening(source, target, std::abs(mean_drive));
}

double Rewiring::weaken(std::size_t source, std::size_t target, double mean_drive) {
  const double log_ratio = -log_odds_of_strengthening(source, target, mean_drive);
  incoming(target)[source] = static_cast<float>(model_.draw_weight(source, target, dice_));
  return log_ratio;
}

double Rewiring::log_odds_of_strengthening(std::size_t source, std::size_t target,
                                           double mean_drive) const {
  const double weight = incoming(target)[source], size = std::abs(weight);
  const double scaled = strong_shape * gamma_ * size / mean_drive;
  const double log_density = strong_shape * std::log(scaled) - scaled - log_gamma_of_shape;
  return model_.log_prior_of_weight(source, target, weight) - log_density +
         std::log(chance_as_parent(source, target) * size);
}

}  // namespace sigweave::pbtn
