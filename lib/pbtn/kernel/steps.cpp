#include "pbtn/kernel/steps.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/steps.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

/// Eight sums at a time share each load of a state, and hide each other's latency.
constexpr std::size_t block = 8;
static_assert(node_limit % block == 0);

/// One vector of lanes of each target's logit, after the states that begin at `previous`.
HWY_INLINE void find_logits(const Dynamics& dynamics, const float* previous, V* logits) {
  const Layout& layout = dynamics.layout;
  for (std::size_t first = 0; first < layout.targets; first += block) {
    const float* weights[block];
    V sums[block];
    for (std::size_t k = 0; k < block; ++k) {
      weights[k] = dynamics.parameters + layout.weight(0, std::min(first + k, layout.targets - 1));
      sums[k] = all(weights[k][layout.nodes]);
    }
    for (std::size_t j = 0; j < layout.nodes; ++j) {
      const V state = load(previous + j * dynamics.lanes);
      for (std::size_t k = 0; k < block; ++k)
        sums[k] = hn::MulAdd(all(weights[k][j]), state, sums[k]);
    }
    for (std::size_t k = 0; k < block; ++k) logits[first + k] = sums[k] * all(dynamics.gamma);
  }
}

HWY_INLINE V odds_of(V logit) {
  return hn::Exp(Tag(), hn::Clamp(logit, all(-largest_logit), all(largest_logit)));
}

/// Takes each vector of lanes through all layers, while it is in the cache. Each target's state and
/// noise meet its logit in `Rule::unseen`, or its chances with the reading's in `Rule::seen`.
template <class Rule>
HWY_INLINE void walk(const Dynamics dynamics, const Stretch stretch, float* log_weights) {
  const Layout& layout = dynamics.layout;
  const std::size_t lanes = dynamics.lanes, end = layout.targets * lanes;
  V logits[node_limit];
  for (std::size_t lane = 0; lane < lanes; lane += width()) {
    const float* previous = stretch.previous;
    float *states = stretch.states, *noise = stretch.noise;
    LogProduct weight;
    for (const float* readings : stretch.readings) {
      if (previous != nullptr) find_logits(dynamics, previous + lane, logits);
      for (std::size_t i = 0, at = lane; readings == nullptr && at < end; ++i, at += lanes) {
        Rule::unseen(logits[i], load(dynamics.held + at), states + at, noise + at);
      }
      for (std::size_t i = 0, at = lane; readings != nullptr && at < end; ++i, at += lanes) {
        const Pair prior = previous != nullptr ? Pair{all(1), odds_of(logits[i])}
                                               : starting(dynamics.parameters[layout.start(i)]);
        const Pair joint = prior * read(load(readings + at), dynamics.trust);
        weight.times(joint.sum() / prior.sum());
        Rule::seen(joint, load(dynamics.held + at), states + at, noise + at);
      }
      for (std::size_t at = end + lane; at < (layout.nodes + 1) * lanes; at += lanes) {
        store(bit(load(dynamics.held + at) > all(0)), states + at);
      }
      previous = states;
      states += (layout.nodes + 1) * lanes;
      noise += end;
    }
    if (log_weights != nullptr) store(weight.log(), log_weights + lane);
  }
}

struct StateFromNoise {
  static HWY_INLINE void unseen(V logit, V held, float* state, const float* noise) {
    set(logit - load(noise), held, state);
  }
  static HWY_INLINE void seen(Pair chance, V held, float* state, const float* noise) {
    set(hn::NegMulAdd(load(noise), chance.off, chance.on), held, state);
  }
  static HWY_INLINE void set(V margin, V held, float* state) {
    store(bit(where_free(held, margin, held) > all(0)), state);
  }
};

struct NoiseFromState {
  static HWY_INLINE void unseen(V logit, V /*held*/, const float* state, float* noise) {
    store(hn::Log(Tag(), narrowed({all(1), odds_of(logit)}, load(state), load(noise))), noise);
  }
  static HWY_INLINE void seen(Pair chance, V /*held*/, const float* state, float* noise) {
    store(narrowed(chance, load(state), load(noise)), noise);
  }
  /// The odds of the uniform number `u`, once it has moved into the part of (0, 1) that gives
  /// `state`.
  static HWY_INLINE V narrowed(Pair chance, V state, V u) {
    const V rest = all(1) - u;
    const V under = choose(state, u * chance.on, hn::MulAdd(u, chance.off, chance.on));
    const V over = choose(state, hn::MulAdd(rest, chance.on, chance.off), rest * chance.off);
    return hn::Clamp(under / over, all(1e-36F), all(1e36F));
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
  for (std::size_t lane = 0; lane < dynamics.lanes; lane += width()) {
    find_logits(dynamics, previous + lane, logits);
    for (std::size_t i = 0, at = lane; i < dynamics.layout.targets; ++i, at += dynamics.lanes) {
      const V against = odds_of(choose(load(next + at), hn::Neg(logits[i]), logits[i]));
      store(where_free(load(dynamics.held + at), against, all(0)), odds + at);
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
