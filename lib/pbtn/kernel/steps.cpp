#include "pbtn/kernel/steps.hpp"

#include <boost/mp11/algorithm.hpp>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/steps.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

/// The logits of `count` targets, whose sums share each load of a state and hide each other's
/// latency.
template <std::size_t count>
HWY_INLINE void find_some_logits(const Dynamics& dynamics, const float* previous, std::size_t first,
                                 V* logits) {
  const std::size_t nodes = dynamics.layout.nodes, row = dynamics.layout.row_size();
  const float* weights = dynamics.parameters + first * row;
  V sums[count];
  for (std::size_t k = 0; k < count; ++k) sums[k] = splat(weights[k * row + nodes]);
  for (std::size_t j = 0; j < nodes; ++j) {
    const V state = load(previous + j * dynamics.lanes);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < count; ++k)
      sums[k] = hn::MulAdd(splat(weights[k * row + j]), state, sums[k]);
  }
  for (std::size_t k = 0; k < count; ++k) logits[first + k] = sums[k] * splat(dynamics.gamma);
}

/// One vector of lanes of each target's logit, after the states that begin at `previous`. Targets
/// go eight at a time, and the last dozen or fewer together.
void find_logits(const Dynamics& dynamics, const float* previous, V* logits) {
  constexpr std::size_t block = 8, last_block = 12;
  std::size_t first = 0;
  for (; dynamics.layout.targets - first > last_block; first += block) {
    find_some_logits<block>(dynamics, previous, first, logits);
  }
  boost::mp11::mp_with_index<last_block>(
      dynamics.layout.targets - first - 1,
      [&](auto last) HWY_ATTR { find_some_logits<last + 1>(dynamics, previous, first, logits); });
}

HWY_INLINE V odds_of(V logit) {
  return exponential(hn::Clamp(logit, splat(-largest_logit), splat(largest_logit)));
}

HWY_INLINE void set_state(V margin, const float* held, float* state) {
  store(bit(where_free(load(held), margin, load(held)) > splat(0.0F)), state);
}

/// One vector of lanes of a step that nobody saw.
HWY_INLINE void take_unseen_step(const Dynamics& dynamics, const Step& step, std::size_t lane,
                                 const V* logits) {
  for (std::size_t i = 0, at = lane; i < dynamics.layout.targets; ++i, at += dynamics.lanes) {
    set_state(logits[i] - load(step.noise + at), dynamics.held + at, step.states + at);
  }
}

/// The same with readings, whose log likelihood it returns.
HWY_INLINE V take_seen_step(const Dynamics& dynamics, const Step& step, std::size_t lane,
                            V* drives) {
  const Layout& layout = dynamics.layout;
  // A loop of their own lets the exponentials overlap.
  for (std::size_t i = 0; step.previous != nullptr && i < layout.targets; ++i) {
    drives[i] = odds_of(drives[i]);
  }
  LogProduct weight;
  for (std::size_t i = 0, at = lane; i < layout.targets; ++i, at += dynamics.lanes) {
    const Pair prior = step.previous != nullptr ? Pair{splat(1.0F), drives[i]}
                                                : starting(dynamics.parameters[layout.start(i)]);
    const Pair joint = prior * read(load(step.readings + at), dynamics.trust);
    weight.times(joint.sum() / prior.sum());
    set_state(hn::NegMulAdd(load(step.noise + at), joint.off, joint.on), dynamics.held + at,
              step.states + at);
  }
  return weight.log();
}

}  // namespace

void advance(const Dynamics dynamics, const Step step, float* log_weights) {
  assert(step.previous != nullptr || step.readings != nullptr);
  const std::size_t lanes = dynamics.lanes;
  V logits[node_limit];
  for (std::size_t lane = 0; lane < dynamics.used_lanes; lane += width) {
    if (step.previous != nullptr) find_logits(dynamics, step.previous + lane, logits);
    if (step.readings == nullptr) {
      take_unseen_step(dynamics, step, lane, logits);
    } else {
      const V log_weight = take_seen_step(dynamics, step, lane, logits);
      if (log_weights != nullptr) store(log_weight, log_weights + lane);
    }
    for (std::size_t i = dynamics.layout.targets; i <= dynamics.layout.nodes; ++i) {
      const std::size_t at = i * lanes + lane;
      store(bit(load(dynamics.held + at) > splat(0.0F)), step.states + at);
    }
  }
}

double fit_readings(const Dynamics& dynamics, const float* states, const float* readings) {
  LogProduct fit;
  for (std::size_t row = 0; row < dynamics.layout.targets * dynamics.lanes; row += dynamics.lanes) {
    for (std::size_t at = row; at < row + dynamics.used_lanes; at += width) {
      const Pair seen = read(load(readings + at), dynamics.trust);
      fit.times(choose(load(states + at), seen.on, seen.off));
    }
  }
  return sum_of_lanes(fit.log());
}

void odds_against(const Dynamics& dynamics, const float* previous, const float* next, float* odds) {
  V logits[node_limit];
  for (std::size_t lane = 0; lane < dynamics.used_lanes; lane += width) {
    find_logits(dynamics, previous + lane, logits);
    for (std::size_t i = 0, at = lane; i < dynamics.layout.targets; ++i, at += dynamics.lanes) {
      const V against = odds_of(choose(load(next + at), hn::Neg(logits[i]), logits[i]));
      store(where_free(load(dynamics.held + at), against, splat(0.0F)), odds + at);
    }
  }
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(advance);
HWY_EXPORT(fit_readings);
HWY_EXPORT(odds_against);

void advance(const Dynamics& dynamics, const Step& step, float* log_weights) {
  HWY_DYNAMIC_DISPATCH(advance)(dynamics, step, log_weights);
}
double fit_readings(const Dynamics& dynamics, const float* states, const float* readings) {
  return HWY_DYNAMIC_DISPATCH(fit_readings)(dynamics, states, readings);
}
void odds_against(const Dynamics& dynamics, const float* previous, const float* next, float* odds) {
  HWY_DYNAMIC_DISPATCH(odds_against)(dynamics, previous, next, odds);
}

}  // namespace sigweave::pbtn::kernel
#endif
