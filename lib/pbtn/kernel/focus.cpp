#include "pbtn/kernel/focus.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/focus.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

HWY_INLINE Pair chances(V odds) {
  const V off = splat(1.0F) / (splat(1.0F) + odds);
  return {off, odds * off};
}

/// One step of the focused node's chain, times `seen`. The divisions do not wait for `before`, so
/// successive steps overlap.
HWY_INLINE Pair carry(Pair before, V odds, V self, Pair seen) {
  const V one = splat(1.0F);
  const V stays_off = before.off * (one / (one + odds));
  const V goes_off = before.on * (one / hn::MulAdd(odds, self, one));
  return Pair{stays_off + goes_off, hn::MulAdd(goes_off, self, stays_off) * odds} * seen;
}

HWY_INLINE Pair evidence_at(const Focus& focus, std::size_t t, std::size_t lane) {
  return {load((*focus.evidence)(t, 0) + lane), load((*focus.evidence)(t, 1) + lane)};
}

HWY_INLINE void set_evidence(const Focus& focus, std::size_t t, std::size_t lane, Pair value) {
  store(value.off, (*focus.evidence)(t, 0) + lane);
  store(value.on, (*focus.evidence)(t, 1) + lane);
}

/// What flipping the focused node from `own` multiplies the odds against a child's state by.
HWY_INLINE V flip_factor(V own, V child, std::array<float, 2> edge) {
  return hn::IfThenElse(own == child, splat(edge[0]), splat(edge[1]));
}

/// The likelihood of layer t + 1 under either state of the focused node in layer t.
HWY_INLINE Pair children(const Focus& focus, std::size_t t, std::size_t lane) {
  const std::size_t lanes = focus.path->stride();
  const V own = load((*focus.path)(t, focus.node) + lane);
  const float* states = (*focus.path)(t + 1, 0) + lane;
  const float* against = (*focus.against)(t + 1, 0) + lane;
  V flipped = splat(1.0F);
  for (std::size_t j = 0; j < focus.outgoing.size(); ++j) {
    const V odds = load(against + j * lanes);
    const V factor = flip_factor(own, load(states + j * lanes), focus.outgoing[j]);
    flipped = flipped * ((splat(1.0F) + odds) / hn::MulAdd(odds, factor, splat(1.0F)));
  }
  flipped = hn::Clamp(flipped, splat(1e-18F), splat(1e18F));
  return Pair{choose(own, flipped, splat(1.0F)), choose(own, splat(1.0F), flipped)} *
         (splat(1.0F) / (splat(1.0F) + flipped));
}

HWY_INLINE void tell_children(const Focus& focus, std::size_t t, std::size_t lane, V was, V is) {
  const auto flips = was != is;
  if (hn::AllFalse(Tag<float>(), flips)) return;
  const std::size_t lanes = focus.path->stride();
  const float* states = (*focus.path)(t + 1, 0) + lane;
  float* against = (*focus.against)(t + 1, 0) + lane;
  for (std::size_t j = 0; j < focus.outgoing.size(); ++j) {
    const V odds = load(against + j * lanes);
    const V factor = flip_factor(was, load(states + j * lanes), focus.outgoing[j]);
    store(hn::IfThenElse(flips, odds * factor, odds), against + j * lanes);
  }
}

HWY_INLINE V shifted(V odds, const float* source, float factor) {
  return choose(load(source), odds * splat(factor), odds);
}

void shift_all(const Focus& focus, const float* odds, Shift shift, float* result) {
  const std::size_t lanes = focus.path->stride();
  for (std::size_t t = 0; t < focus.steps(); ++t, odds += lanes, result += lanes) {
    const float* source = (*focus.path)(t, shift.source);
    for (std::size_t lane = 0; lane < focus.used_lanes; lane += width) {
      store(shifted(load(odds + lane), source + lane, shift.factor), result + lane);
    }
  }
}

/// The forward recursion, which makes up to two shifts on its way.
template <std::size_t count>
HWY_INLINE double weigh_with(const Focus& focus, const float* odds,
                             const std::array<Shift, count> shifts, const Drive trial) {
  const std::size_t lanes = focus.path->stride(), layer = focus.path->columns() * lanes;
  const std::size_t end = focus.steps() * lanes;
  const float *path = (*focus.path)(0, 0), *evidence = (*focus.evidence)(0, 0);
  LogProduct likelihood;
  for (std::size_t lane = 0; lane < focus.used_lanes; lane += width) {
    const float *states = path + lane, *seen = evidence + lane;
    Pair chain = starting(trial.start) * Pair{load(seen), load(seen + lanes)};
    for (std::size_t at = lane; at < end; at += lanes, states += layer) {
      V value = load(odds + at);
      for (const Shift& s : shifts) value = shifted(value, states + s.source * lanes, s.factor);
      store(value, trial.odds + at);
      seen += 2 * lanes;
      chain = carry(chain, value, splat(trial.self), {load(seen), load(seen + lanes)});
    }
    // An overflow counts as impossible.
    const V total = hn::IfThenElseZero(chain.sum() < splat(1e36F), chain.sum());
    likelihood.times(where_free(load(focus.held + lane), total, splat(1.0F)));
  }
  return sum_of_lanes(likelihood.log());
}

}  // namespace

void sum_out(const Focus& focus, const Drive& drive) {
  const std::size_t lanes = focus.path->stride();
  const V self = splat(drive.self);
  for (std::size_t lane = 0; lane < focus.used_lanes; lane += width) {
    const V held = load(focus.held + lane);
    Pair chain = starting(drive.start);
    for (std::size_t t = 0;; ++t) {
      Pair evidence = t < focus.steps() ? children(focus, t, lane) : Pair{splat(1.0F), splat(1.0F)};
      if (focus.readings[t] != nullptr) {
        evidence =
            evidence * read(load(focus.readings[t] + focus.node * lanes + lane), focus.trust);
      }
      evidence = evidence * (splat(1.0F) / (chain * evidence).sum());
      set_evidence(focus, t, lane, evidence);
      if (t == focus.steps()) break;

      const V against = load((*focus.against)(t + 1, focus.node) + lane);
      const V on =
          choose(load((*focus.path)(t + 1, focus.node) + lane), splat(1.0F) / against, against);
      const V from_off = choose(load((*focus.path)(t, focus.node) + lane), on / self, on);
      const V odds = where_free(held, from_off, splat(1.0F));
      store(odds, drive.odds + t * lanes + lane);
      chain = carry(chain * evidence, odds, self, {splat(1.0F), splat(1.0F)});
    }
  }
}

double weigh(const Focus& focus, const float* odds, std::span<const Shift> shifts,
             const Drive& trial) {
  if (shifts.empty()) return weigh_with<0>(focus, odds, {}, trial);
  if (shifts.size() == 1) return weigh_with<1>(focus, odds, {shifts[0]}, trial);
  for (const Shift shift : shifts.subspan(2)) {
    shift_all(focus, odds, shift, trial.odds);
    odds = trial.odds;
  }
  return weigh_with<2>(focus, odds, {shifts[0], shifts[1]}, trial);
}

// Forward filtering, which overwrites the evidence, then backward sampling.
void redraw(const Focus& focus, const Drive& drive, const float* uniforms) {
  const std::size_t lanes = focus.path->stride();
  const V self = splat(drive.self);
  for (std::size_t lane = 0; lane < focus.used_lanes; lane += width) {
    const V held = load(focus.held + lane);
    const auto draw = [&](Pair chance, std::size_t t, V was) HWY_ATTR {
      const V is = bit(load(uniforms + t * lanes + lane) * chance.sum() < chance.on);
      return where_free(held, is, was);
    };
    Pair chain = starting(drive.start) * evidence_at(focus, 0, lane);
    for (std::size_t t = 0; t < focus.steps(); ++t) {
      set_evidence(focus, t, lane, chain);
      chain =
          carry(chain, load(drive.odds + t * lanes + lane), self, evidence_at(focus, t + 1, lane));
    }
    float* last = (*focus.path)(focus.steps(), focus.node) + lane;
    V later = draw(chain, focus.steps(), load(last));
    store(later, last);
    for (std::size_t t = focus.steps(); t-- > 0;) {
      const V odds = load(drive.odds + t * lanes + lane);
      const Pair from_off = chances(odds), from_on = chances(odds * self);
      const Pair reach{choose(later, from_off.on, from_off.off),
                       choose(later, from_on.on, from_on.off)};
      float* state = (*focus.path)(t, focus.node) + lane;
      const V was = load(state);
      const V is = draw(evidence_at(focus, t, lane) * reach, t, was);
      tell_children(focus, t, lane, was, is);
      const V on = choose(is, odds * self, odds);
      store(where_free(held, choose(later, splat(1.0F) / on, on), splat(0.0F)),
            (*focus.against)(t + 1, focus.node) + lane);
      store(is, state);
      later = is;
    }
  }
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(sum_out);
HWY_EXPORT(weigh);
HWY_EXPORT(redraw);

void sum_out(const Focus& focus, const Drive& drive) {
  HWY_DYNAMIC_DISPATCH(sum_out)(focus, drive);
}
double weigh(const Focus& focus, const float* odds, std::span<const Shift> shifts,
             const Drive& trial) {
  return HWY_DYNAMIC_DISPATCH(weigh)(focus, odds, shifts, trial);
}
void redraw(const Focus& focus, const Drive& drive, const float* uniforms) {
  HWY_DYNAMIC_DISPATCH(redraw)(focus, drive, uniforms);
}

}  // namespace sigweave::pbtn::kernel
#endif
