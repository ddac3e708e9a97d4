#include "pbtn/timing.hpp"

#include <algorithm>
#include <cstring>

#include "pbtn/metropolis.hpp"

namespace sigweave::pbtn {
namespace {

/// A sweep's tries on the first interval, and the share of sweeps in which each later one follows.
/// The readings that pin the timing are mostly early ones.
constexpr int retiming_tries = 50;
constexpr double later_share = 0.2;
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

std::span<const Change> TimingMoves::changes() {
  changes_.clear();
  const Parameters& now = chain_.parameters();
  for (std::size_t first = 0; first < now.size(); first += layout_.row_size()) {
    const std::size_t end = std::min(first + layout_.row_size(), now.size());
    if (std::memcmp(&trial_[first], &now[first], (end - first) * sizeof(float)) == 0) continue;
    for (std::size_t index = first; index < end; ++index) {
      if (trial_[index] != now[index]) changes_.push_back({index, trial_[index]});
    }
  }
  return changes_;
}

void TimingMoves::test(double log_ratio) { test_changes(chain_, changes(), log_ratio, dice_); }

void TimingMoves::rewire() {
  reset_trial();
  const double log_ratio =
      rewiring_.propose(trial_, dice_.chance(0.5) ? Shift::later : Shift::earlier);
  const double early = beyond_doubt(log_ratio);
  if (passes(early)) test(log_ratio - early);
}

void TimingMoves::retime() {
  for (std::size_t interval = 0; interval < layout_.intervals; ++interval) {
    retime(interval, retiming_tries);
    if (interval + 1 < layout_.intervals) move_reading(interval);
    if (!dice_.chance(later_share)) return;
  }
}

/// The reading that ends the interval goes anywhere between its neighbours.
void TimingMoves::move_reading(std::size_t interval) {
  reset_trial();
  const float steps = trial_[layout_.steps(interval)];
  const auto places = static_cast<std::size_t>(steps + trial_[layout_.steps(interval + 1)]) - 1;
  const float gain = static_cast<float>(1 + dice_.below(places)) - steps;
  if (gain != 0) test(add_steps(interval, gain) + add_steps(interval + 1, -gain));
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
  if (!passes(log_ratio + choice - whole + chain_.propose_retiming(changes(), dice_.random()))) {
    return false;
  }
  chain_.accept();
  return true;
}

}  // namespace sigweave::pbtn
