#include "pbtn/replay.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "pbtn/kernel/noise.hpp"
#include "pbtn/metropolis.hpp"

namespace sigweave::pbtn {
namespace {

/// In a retiming, beside the present noise.
constexpr std::size_t fresh_offers = 3;

}  // namespace

Replay::Replay(const Lanes& lanes)
    : lanes_(lanes),
      layout_(lanes.layout()),
      circuit_(lanes),
      trial_circuit_(lanes),
      noise_(times()),
      outcome_(lanes),
      trial_outcome_(lanes),
      offers_(fresh_offers, noise_),
      offer_weights_(fresh_offers + 1, 1, lanes.count()),
      picks_(lanes.count()),
      takes_(lanes.count()),
      uniforms_(lanes.by_target(1)) {}

/// Of the layer that is `back` steps before this time.
kernel::Guide Replay::guide_of(std::size_t time, std::size_t back) const {
  return lanes_.guide(back == 0 ? lanes_.readings(time) : nullptr, trust_);
}

void Replay::draw(const kernel::Guide& guide, Aligned<kernel::Fixed>& layers, std::size_t back,
                  Random& random) {
  const std::span uniforms = rows_of(uniforms_, 0);
  layers.resize(std::max(layers.size(), (back + 1) * uniforms.size()));
  kernel::fill(kernel::Law::uniform, random.bits(), uniforms);
  kernel::find_thresholds(guide, uniforms.data(), &layers[back * uniforms.size()]);
}

void Replay::draw_layers(std::size_t time, std::size_t from, std::size_t until, Noise& noise,
                         Random& random) {
  for (std::size_t back = from; back < until; ++back) {
    draw(guide_of(time, back), noise[time], back, random);
  }
}

void Replay::simulate(const Parameters& parameters, float trust, Random& random) {
  trust_ = trust;
  circuit_.set(parameters, trust);
  for (std::size_t time = 0; time < times(); ++time) {
    draw_layers(time, 0, circuit_.steps_to(time), noise_, random);
  }
  circuit_.run(noise_, outcome_);
}

void Replay::explain(const Parameters& parameters, float trust, const LaneTable& path,
                     const LaneTable& against, Random& random) {
  trust_ = trust;
  circuit_.set(parameters, trust);
  for (std::size_t time = 0; time < times(); ++time) {
    for (std::size_t back = 0; back < circuit_.steps_to(time); ++back) {
      const std::size_t layer = layout_.layer_at(time, parameters) - back;
      kernel::Guide bound = guide_of(time, back);
      bound.states = path(layer, 0);
      bound.against = against(layer, 0);
      draw(bound, noise_[time], back, random);
    }
  }
  circuit_.run(noise_, outcome_);
}

/// Layers beyond an interval's steps are no part of the path, so they may be drawn at any time.
void Replay::set_trial(const Parameters& trial, Random& random) {
  trial_circuit_.set(trial, trust_);
  for (std::size_t time = 1; time < times(); ++time) {
    draw_layers(time, circuit_.steps_to(time), trial_circuit_.steps_to(time), noise_, random);
  }
}

// Most proposals that fail do so at an early reading, so each time has a test of its own (delayed
// acceptance).
double Replay::propose(const Parameters& trial, std::size_t first, Random& random) {
  set_trial(trial, random);
  has_picked_ = false;
  circuit_.copy(outcome_, first, trial_outcome_);
  double log_ratio = 0, tested = 0;
  for (std::size_t time = first; time < times(); ++time) {
    const double early = beyond_doubt(log_ratio);
    if (early < tested && !random.chance(std::exp(early - tested))) return impossible;
    tested = early;
    log_ratio += trial_circuit_.run(time, noise_, trial_outcome_) - outcome_.fits[time];
  }
  return log_ratio - tested;
}

// Noise that suits one timing often spoils a few series' readings under another. So each series
// also has fresh offers, and picks one by its weight under the trial. Its ratio is that of the
// summed weights (conditional importance sampling).
double Replay::propose_retiming(const Parameters& trial, Random& random) {
  set_trial(trial, random);
  for (Noise& offer : offers_) {
    for (std::size_t time = 0; time < times(); ++time) {
      const std::size_t steps = std::max(circuit_.steps_to(time), trial_circuit_.steps_to(time));
      draw_layers(time, 0, steps, offer, random);
    }
  }
  const double before = pick_offers(circuit_, random);
  has_picked_ = true;
  return pick_offers(trial_circuit_, random) - before;
}

void Replay::accept() {
  circuit_.set(trial_circuit_.parameters(), trust_);
  if (!has_picked_) return std::swap(outcome_, trial_outcome_);
  for (std::size_t number = 0; number < offers_.size(); ++number) take_offer(number);
  circuit_.run(noise_, outcome_);
}

// Redrawing one node's path at a time is slow to make or undo a flip that its descendants follow.
void Replay::renew(Random& random) {
  for (std::size_t time = 0; time < times(); ++time) {
    draw_layers(time, 0, circuit_.steps_to(time), offers_[0], random);
  }
  circuit_.run(offers_[0], trial_outcome_);
  float *offered = offer_weights_(0, 0), *present = offer_weights_(1, 0);
  sum_weights(trial_outcome_, offered);
  sum_weights(outcome_, present);
  kernel::fill(kernel::Law::exponential, random.bits(), picks_);
  for (std::size_t lane = 0; lane < picks_.size(); ++lane) {
    picks_[lane] = offered[lane] - present[lane] > -picks_[lane] ? 0 : 1;
  }
  take_offer(0);
  circuit_.run(noise_, outcome_);
}

/// Each lane's log likelihood of all its readings.
void Replay::sum_weights(const Outcome& outcome, float* log_weights) const {
  std::fill_n(log_weights, lanes_.count(), 0.0F);
  for (std::size_t time = 0; time < times(); ++time) {
    std::transform(log_weights, log_weights + lanes_.count(), outcome.log_weights(time, 0),
                   log_weights, std::plus());
  }
}

/// Returns the log of the product over the lanes of their summed weights.
double Replay::pick_offers(Circuit& circuit, Random& random) {
  for (std::size_t row = 0; row <= offers_.size(); ++row) {
    circuit.run(row < offers_.size() ? offers_[row] : noise_, trial_outcome_);
    sum_weights(trial_outcome_, offer_weights_(row, 0));
  }
  kernel::fill(kernel::Law::uniform, random.bits(), picks_);
  return kernel::pick(offer_weights_, picks_.data());
}

/// In the lanes that picked it.
void Replay::take_offer(std::size_t number) {
  std::ranges::transform(picks_, takes_.begin(), [&](float pick) { return pick == number; });
  const std::size_t lanes = takes_.size();
  for (std::size_t time = 0; time < times(); ++time) {
    for (std::size_t row = 0; row < circuit_.steps_to(time) * layout_.targets; ++row) {
      const kernel::Fixed* offered = &offers_[number][time][row * lanes];
      kernel::Fixed* noise = &noise_[time][row * lanes];
#pragma omp simd
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const kernel::Fixed taken = offered[lane], kept = noise[lane];
        noise[lane] = takes_[lane] != 0 ? taken : kept;
      }
    }
  }
}

}  // namespace sigweave::pbtn
