#include "pbtn/kernel/packed.hpp"

#include <boost/mp11/algorithm.hpp>
#include <limits>

#include "pbtn/problem.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/packed.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

/// As many as the lanes are padded to, and as many as a vector of floats has.
using Packed = hn::CappedTag<Fixed, lane_multiple<float>>;
using Narrow = hn::Rebind<Fixed, Tag<float>>;
using Integers = hn::RebindToSigned<Tag<float>>;

/// With `trios` a constant, the states before a step stay in registers.
template <std::size_t most_trios, class Count>
HWY_INLINE void take_steps(const Passage passage, Count trios, Fixed* HWY_RESTRICT logits) {
  const Packed tag;
  const std::size_t lanes = passage.lanes;
  Fixed* states = passage.states;
  for (std::size_t step = passage.steps; step-- > 0; states += trios * lanes) {
    const Fixed* thresholds = passage.thresholds + step * passage.targets * lanes;
    for (std::size_t lane = 0; lane < passage.used_lanes; lane += hn::Lanes(tag)) {
      hn::Vec<Packed> before[most_trios];
      for (std::size_t t = 0; t < trios; ++t) before[t] = hn::LoadU(tag, states + t * lanes + lane);
      const Sums* sums = passage.sums;
      const std::size_t end = passage.targets * lanes;
      for (std::size_t t = 0, at = lane; t < trios; ++t) {
        auto after = hn::LoadU(tag, passage.idle + t * lanes + lane);
#pragma GCC unroll 3
        for (std::size_t k = 0; k < trio; ++k, at += lanes, sums += trios) {
          if (at >= end) break;
          auto logit = hn::Zero(tag);
#pragma GCC unroll 8
          for (std::size_t from = 0; from < trios; ++from) {
            logit += hn::TableLookupBytes(hn::LoadDup128(tag, sums[from].data()), before[from]);
          }
          hn::StoreU(logit, tag, logits + at);
          after |=
              hn::IfThenElseZero(logit > hn::LoadU(tag, thresholds + at), hn::Set(tag, mark_of(k)));
        }
        hn::StoreU(after, tag, states + (trios + t) * lanes + lane);
      }
    }
  }
}

/// A reading's likelihood is 1 + trust reading tanh(logit / 2).
HWY_INLINE double weigh_readings(const Passage passage, const Fixed* logits, float* log_weights) {
  // So many of the least likely readings still give a normal float.
  constexpr std::size_t batch = 8;
  constexpr float scale = std::numbers::log2e_v<float> / fixed_unit;
  const auto limit = hn::Set(Narrow(), static_cast<Fixed>(largest_logit * fixed_unit));
  const std::size_t lanes = passage.lanes, end = passage.targets * lanes;
  V total = splat(0.0F);
  for (std::size_t lane = 0; lane < passage.used_lanes; lane += width) {
    LogProduct weight;
    for (std::size_t at = lane; at < end;) {
      V product = splat(1.0F);
      for (const std::size_t stop = std::min(end, at + batch * lanes); at < stop; at += lanes) {
        const auto fixed = hn::Clamp(hn::LoadU(Narrow(), logits + at), hn::Neg(limit), limit);
        const V logit = hn::ConvertTo(Tag<float>(), hn::PromoteTo(Integers(), fixed));
        const V odds = exp2<float>(logit * splat(scale));
        const V lean = splat(passage.trust) - splat(2 * passage.trust) / (splat(1.0F) + odds);
        product *= hn::MulAdd(load(passage.readings + at), lean, splat(1.0F));
      }
      weight.times(product);
    }
    store(weight.log(), log_weights + lane);
    total += weight.log();
  }
  return sum_of_lanes(total);
}

/// With `is_read` and `is_explained` constants, a layer pays only for what it has. A state that is
/// on, with the odds a against it, takes the part of the logistic law below its logit. A reading
/// that is m times as likely under the other state shifts the law: log(u m / (1 - u + a m)).
template <bool is_read, bool is_explained>
HWY_INLINE void fill_thresholds(const Guide guide, const float* uniforms, Fixed* thresholds) {
  constexpr float beyond = std::numeric_limits<Fixed>::max();
  for (std::size_t row = 0; row < guide.targets * guide.lanes; row += guide.lanes) {
    for (std::size_t at = row; at < row + guide.used_lanes; at += width) {
      const V u = load(uniforms + at);
      V under = u, over = splat(1.0F) - u, sign = splat(1.0F), other = splat(1.0F);
      if constexpr (is_explained) sign = choose(load(guide.states + at), sign, hn::Neg(sign));
      if constexpr (is_read) {
        const Pair seen = read(sign * load(guide.readings + at), guide.trust);
        other = seen.off;
        under *= seen.off;
        over *= seen.on;
      }
      if constexpr (is_explained) over = hn::MulAdd(load(guide.against + at), other, over);
      const V log_odds = log2<float>(hn::Max(under / over, splat(1e-37F)));
      const V free =
          hn::MulAdd(log_odds, sign * splat(std::numbers::ln2_v<float> * fixed_unit), splat(-0.5F));
      const V held = load(guide.held + at);
      const auto rounded = hn::NearestInt(where_free(held, free, held * splat(-beyond)));
      hn::StoreU(hn::DemoteTo(Narrow(), rounded), Narrow(), thresholds + at);
    }
  }
}

}  // namespace

double pass(const Passage& passage, Fixed* logits, float* log_weights) {
  constexpr std::size_t few_trios = 6;
  if (passage.trios > few_trios) {
    take_steps<trios_of(node_limit)>(passage, passage.trios, logits);
  } else {
    boost::mp11::mp_with_index<few_trios>(passage.trios - 1, [&](auto last) HWY_ATTR {
      take_steps<last + 1>(passage, std::integral_constant<std::size_t, last + 1>(), logits);
    });
  }
  return weigh_readings(passage, logits, log_weights);
}

void find_thresholds(const Guide& guide, const float* uniforms, Fixed* thresholds) {
  const std::size_t kind = (guide.readings != nullptr ? 2 : 0) + (guide.states != nullptr ? 1 : 0);
  boost::mp11::mp_with_index<4>(kind, [&](auto bits) HWY_ATTR {
    fill_thresholds<bits / 2 == 1, bits % 2 == 1>(guide, uniforms, thresholds);
  });
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(pass);
HWY_EXPORT(find_thresholds);

double pass(const Passage& passage, Fixed* logits, float* log_weights) {
  return HWY_DYNAMIC_DISPATCH(pass)(passage, logits, log_weights);
}
void find_thresholds(const Guide& guide, const float* uniforms, Fixed* thresholds) {
  HWY_DYNAMIC_DISPATCH(find_thresholds)(guide, uniforms, thresholds);
}

}  // namespace sigweave::pbtn::kernel
#endif
