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

/// Takes each vector of lanes through all layers, while it is in the cache. Each target's state and
/// noise meet its logit in `Rule::unseen`, or its chances with the reading's in `Rule::seen`.
template <class Rule>
HWY_INLINE void walk(const Dynamics dynamics, const Stretch stretch, float* log_weights) {
  const Layout& layout = dynamics.layout;
  const std::size_t lanes = dynamics.lanes, end = layout.targets * lanes;
  assert(stretch.previous != nullptr || stretch.readings.front() != nullptr);
  // Logits, and at a seen step odds.
  V drives[node_limit];
  std::size_t lane = 0;
  for (; lane < dynamics.used_lanes; lane += width) {
    const float* previous = stretch.previous;
    float *states = stretch.states, *noise = stretch.noise;
    LogProduct weight;
    for (const float* readings : stretch.readings) {
      if (previous != nullptr) find_logits(dynamics, previous + lane, drives);
      for (std::size_t i = 0, at = lane; readings == nullptr && at < end; ++i, at += lanes) {
        Rule::unseen(drives[i], load(dynamics.held + at), states + at, noise + at);
      }
      // A loop of their own lets the exponentials overlap.
      for (std::size_t i = 0; readings != nullptr && previous != nullptr && i < layout.targets;
           ++i) {
        drives[i] = odds_of(drives[i]);
      }
      for (std::size_t i = 0, at = lane; readings != nullptr && at < end; ++i, at += lanes) {
        const Pair prior = previous != nullptr ? Pair{splat(1.0F), drives[i]}
                                               : starting(dynamics.parameters[layout.start(i)]);
        const Pair joint = prior * read(load(readings + at), dynamics.trust);
        weight.times(joint.sum() / prior.sum());
        Rule::seen(joint, load(dynamics.held + at), states + at, noise + at);
      }
      for (std::size_t at = end + lane; at < (layout.nodes + 1) * lanes; at += lanes) {
        store(bit(load(dynamics.held + at) > splat(0.0F)), states + at);
      }
      previous = states;
      states += (layout.nodes + 1) * lanes;
      noise += end;
    }
    if (log_weights != nullptr) store(weight.log(), log_weights + lane);
  }
  for (; log_weights != nullptr && lane < lanes; lane += width)
    store(splat(0.0F), log_weights + lane);
}

struct StateFromNoise {
  static HWY_INLINE void unseen(V logit, V held, float* state, const float* noise) {
    set(logit - load(noise), held, state);
  }
  static HWY_INLINE void seen(Pair chance, V held, float* state, const float* noise) {
    set(hn::NegMulAdd(load(noise), chance.off, chance.on), held, state);
  }
  static HWY_INLINE void set(V margin, V held, float* state) {
    store(bit(where_free(held, margin, held) > splat(0.0F)), state);
  }
};

struct NoiseFromState {
  static HWY_INLINE void unseen(V logit, V /*held*/, const float* state, float* noise) {
    store(logarithm(narrowed({splat(1.0F), odds_of(logit)}, load(state), load(noise))), noise);
  }
  static HWY_INLINE void seen(Pair chance, V /*held*/, const float* state, float* noise) {
    store(narrowed(chance, load(state), load(noise)), noise);
  }
  /// The odds of the uniform number `u`, once it has moved into the part of (0, 1) that gives
  /// `state`.
  static HWY_INLINE V narrowed(Pair chance, V state, V u) {
    const V rest = splat(1.0F) - u;
    const V under = choose(state, u * chance.on, hn::MulAdd(u, chance.off, chance.on));
    const V over = choose(state, hn::MulAdd(rest, chance.on, chance.off), rest * chance.off);
    return hn::Clamp(under / over, splat(1e-36F), splat(1e36F));
  }
};

}  // namespace

void advance(const Dynamics& dynamics, const Stretch& stretch, float* log_weights) {
  walk<StateFromNoise>(dynamics, stretch, log_weights);
}

void explain(const Dynamics& dynamics, const Stretch& stretch, float* log_weights) {
  walk<NoiseFromState>(dynamics, stretch, log_weights);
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
HWY_EXPORT(explain);
HWY_EXPORT(odds_against);

void advance(const Dynamics& dynamics, const Stretch& stretch, float* log_weights) {
  HWY_DYNAMIC_DISPATCH(advance)(dynamics, stretch, log_weights);
}
void explain(const Dynamics& dynamics, const Stretch& stretch, float* log_weights) {
  HWY_DYNAMIC_DISPATCH(explain)(dynamics, stretch, log_weights);
}
void odds_against(const Dynamics& dynamics, const float* previous, const float* next, float* odds) {
  HWY_DYNAMIC_DISPATCH(odds_against)(dynamics, previous, next, odds);
}

}  // namespace sigweave::pbtn::kernel
#endif
