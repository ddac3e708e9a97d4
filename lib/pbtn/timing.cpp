#include "pbtn/timing.hpp"

#include <cmath>

#include "pbtn/metropolis.hpp"

namespace sigweave::pbtn {
namespace {

/// A sweep's tries on the first interval, and the share of its tries that each later one gets. The
/// readings that pin the timing are mostly early ones.
constexpr int retiming_tries = 50;
constexpr double jump_tries = 2, reading_tries = 1, later_share = 0.2;
/// An interval is pinned if a step more or less costs its sketch this much log likelihood.
constexpr double pinning_loss = 6;

float steps_of(Shift shift) { return shift == Shift::later ? 1 : -1; }

}  // namespace

TimingMoves::TimingMoves(const Model& model, Likelihood& chain, const MutationOptions& options,
                         Dice& dice)
    : model_(model),
      layout_(model.layout()),
      chain_(chain),
      dice_(dice),
      rewiring_(model, options.receptor_favour, dice),
      sketch_(model, options.heat) {}

void TimingMoves::reset_trial() { trial_ = chain_.parameters(); }

/// Returns the log of the prior ratio.
double TimingMoves::add_steps(std::size_t interval, float count) {
  float& steps = trial_[layout_.steps(interval)];
  const double before = model_.log_prior_of_steps(static_cast<int>(steps));
  steps += count;
  return model_.log_prior_of_steps(static_cast<int>(steps)) - before;
}

bool TimingMoves::test(double log_ratio) {
  changes_.clear();
  for (std::size_t index = 0; index < trial_.size(); ++index) {
    if (trial_[index] != chain_.parameters()[index]) changes_.push_back({index, trial_[index]});
  }
  return test_changes(chain_, changes_, log_ratio, dice_);
}

void TimingMoves::rewire() {
  reset_trial();
  const double log_ratio =
      rewiring_.propose(trial_, dice_.chance(0.5) ? Shift::later : Shift::earlier);
  const double early = beyond_doubt(log_ratio);
  if (passes(early)) test(log_ratio - early);
}

void TimingMoves::change_steps() {
  double share = 1;
  const auto rounded = [&](double tries) { return static_cast<int>(tries + dice_.uniform()); };
  for (std::size_t interval = 0; interval < layout_.intervals; ++interval, share *= later_share) {
    if (dice_.chance(share)) stretch(interval);
    pad(interval);
    if (dice_.chance(share)) retime(interval, retiming_tries);
    if (interval + 1 == layout_.intervals) break;
    for (int k = rounded(share * jump_tries); k > 0; --k) jump(interval);
    for (int k = rounded(share * reading_tries); k > 0; --k) move_reading(interval);
  }
  if (layout_.intervals == 1 && dice_.chance(0.5)) stretch(0);
}

/// More steps give a node more chances to come on by itself, which a lower basal weight offsets.
void TimingMoves::stretch(std::size_t interval) {
  constexpr double offset_share = 0.6;
  const float gain = dice_.chance(0.5) ? 1 : -1;
  reset_trial();
  double log_ratio = add_steps(interval, gain);
  if (log_ratio == impossible) return;
  const float steps = trial_[layout_.steps(interval)];
  const double fall = offset_share * std::log(steps / (steps - gain)) / model_.options().gamma;
  for (std::size_t target = 0; target < layout_.targets; ++target) {
    if (model_.is_receptor(trial_, target)) continue;
    float& basal = trial_[layout_.basal(target)];
    log_ratio -= model_.log_prior_of_weight(layout_.nodes, target, basal);
    basal -= static_cast<float>(fall);
    log_ratio += model_.log_prior_of_weight(layout_.nodes, target, basal);
  }
  test(log_ratio);
}

/// A network that has settled bears several steps more or less, at the cost of one simulation.
void TimingMoves::pad(std::size_t interval) {
  constexpr std::size_t most_steps = 3;
  reset_trial();
  const auto size = static_cast<float>(1 + dice_.below(most_steps));
  const double log_ratio = add_steps(interval, dice_.chance(0.5) ? size : -size);
  if (log_ratio == impossible) return;
  const std::size_t index = layout_.steps(interval);
  if (passes(log_ratio + chain_.propose_steps({index, trial_[index]}, dice_.random()))) {
    chain_.accept();
  }
}

/// The reading that ends the interval goes anywhere between its neighbours.
void TimingMoves::move_reading(std::size_t interval) {
  reset_trial();
  const float steps = trial_[layout_.steps(interval)];
  const auto places = static_cast<std::size_t>(steps + trial_[layout_.steps(interval + 1)]) - 1;
  const float gain = static_cast<float>(1 + dice_.below(places)) - steps;
  if (gain == 0) return;
  test_by_sketch(interval, add_steps(interval, gain) + add_steps(interval + 1, -gain));
}

/// It costs little while the interval is pinned, and leads back soon after the chain has strayed.
void TimingMoves::jump(std::size_t interval) {
  reset_trial();
  test_by_sketch(interval, add_steps(interval, draw_jump(dice_)));
}

void TimingMoves::test_by_sketch(std::size_t interval, double log_ratio) {
  if (log_ratio == impossible) return;
  const double early =
      beyond_doubt(sketch_.fit(trial_, interval) - sketch_.fit(chain_.parameters(), interval));
  if (passes(early)) test(log_ratio - early);
}

/// Whether the trial, whose sketch has this `fit`, cannot bear a step more or less.
bool TimingMoves::is_pinned(std::size_t interval, Shift shift, double fit) {
  const bool pinned = add_steps(interval, steps_of(shift)) != impossible &&
                      sketch_.fit(trial_, interval) < fit - pinning_loss;
  trial_[layout_.steps(interval)] -= steps_of(shift);
  return pinned;
}

/// The targets whose rewiring may let the trial bear that shift. It must be pinned against it.
std::vector<float> TimingMoves::suspect(std::size_t interval, Shift shift) {
  const std::vector<float> before = sketch_.misses(trial_, interval);
  trial_[layout_.steps(interval)] += steps_of(shift);
  std::vector<float> misses = sketch_.misses(trial_, interval);
  trial_[layout_.steps(interval)] -= steps_of(shift);
  for (std::size_t i = 0; i < misses.size(); ++i) misses[i] = std::max(misses[i] - before[i], 0.0F);
  return rewiring_.suspect(trial_, misses);
}

/// An interval gains a step while the network becomes slower, or the reverse. It is tried between
/// two states only if each is pinned against the other's steps; the other moves do the rest.
void TimingMoves::retime(std::size_t interval, int tries) {
  while (tries > 0) {
    reset_trial();
    const double fit = sketch_.fit(trial_, interval);
    const bool later = is_pinned(interval, Shift::later, fit);
    const bool earlier = is_pinned(interval, Shift::earlier, fit);
    if (!later && !earlier) return;
    const Fits now{fit, sketch_.fit(trial_, layout_.intervals - 1)};
    std::vector<float> to_delay, to_hasten;
    if (later) to_delay = suspect(interval, Shift::later);
    if (earlier) to_hasten = suspect(interval, Shift::earlier);
    for (bool moved = false; !moved && tries > 0; --tries) {
      moved = dice_.chance(0.5) ? later && try_retiming(interval, Shift::later, now, to_delay)
                                : earlier && try_retiming(interval, Shift::earlier, now, to_hasten);
    }
  }
}

/// Nearly all proposals fail, so the tests go from the cheapest to the dearest.
bool TimingMoves::try_retiming(std::size_t interval, Shift shift, Fits now,
                               std::span<const float> suspicion) {
  reset_trial();
  const double log_ratio =
      rewiring_.propose(trial_, shift, suspicion) + add_steps(interval, steps_of(shift));
  if (!(log_ratio > impossible)) return false;
  const double fit = sketch_.fit(trial_, interval);
  const double early = beyond_doubt(log_ratio + fit - now.early);
  if (!passes(early) || !is_pinned(interval, opposite(shift), fit)) return false;
  const double whole =
      beyond_doubt(log_ratio + sketch_.fit(trial_, layout_.intervals - 1) - now.whole);
  if (!passes(whole - early)) return false;
  const double choice = rewiring_.log_chance_of_targets(suspect(interval, opposite(shift))) -
                        rewiring_.log_chance_of_targets(suspicion);
  return test(log_ratio + choice - whole);
}

}  // namespace sigweave::pbtn
