// What D-PBTN's kernels share. Highway includes it once for each instruction set.

#if defined(SIGWEAVE_PBTN_VECTORS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_PBTN_VECTORS_INL_HPP
#undef SIGWEAVE_PBTN_VECTORS_INL_HPP
#else
#define SIGWEAVE_PBTN_VECTORS_INL_HPP
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <numbers>

#include "base/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using V = Vec<float>;

inline constexpr std::size_t width = lanes_of<float>;

HWY_API V load(const float* lanes) { return Vectors{lanes}[0]; }
HWY_API void store(V value, float* lanes) { Vectors{lanes}.set(0, value); }
HWY_API float sum_of_lanes(V value) { return hn::GetLane(hn::SumOfLanes(Tag<float>(), value)); }
HWY_API V exponential(V x) { return exp2<float>(x * splat(std::numbers::log2e_v<float>)); }
HWY_API V logarithm(V x) { return log2<float>(x) * splat(std::numbers::ln2_v<float>); }

HWY_API V bit(hn::Mask<Tag<float>> on) { return hn::IfThenElseZero(on, splat(1.0F)); }
HWY_API V choose(V state, V on, V off) { return hn::IfThenElse(state > splat(0.0F), on, off); }
HWY_API V where_free(V held, V free, V otherwise) {
  return hn::IfThenElse(held == splat(0.0F), free, otherwise);
}

/// Unnormalised probabilities of a node's two states.
struct Pair {
  V off, on;

  HWY_INLINE V sum() const { return off + on; }
  HWY_INLINE Pair operator*(Pair other) const { return {off * other.off, on * other.on}; }
  HWY_INLINE Pair operator*(V scale) const { return {off * scale, on * scale}; }
};

HWY_API Pair starting(float chance) { return {splat(1 - chance), splat(chance)}; }

/// The likelihood of a reading under each state, relative to that of a tossed coin.
HWY_API Pair read(V reading, float trust) {
  return {hn::NegMulAdd(reading, splat(trust), splat(1.0F)),
          hn::MulAdd(reading, splat(trust), splat(1.0F))};
}

/// A product of any length that needs one logarithm: its binary exponent is counted apart. A factor
/// of 0 counts as 2^-127.
class LogProduct {
 public:
  HWY_INLINE LogProduct() : mantissa_(splat(1.0F)), exponent_(hn::Zero(Integers())) {}

  HWY_INLINE void times(V factor) {
    const auto bits = hn::BitCast(Integers(), mantissa_ * factor);
    const auto fraction = hn::Set(Integers(), (1 << 23) - 1),
               one = hn::BitCast(Integers(), splat(1.0F));
    exponent_ = exponent_ + hn::ShiftRight<23>(bits - one);
    mantissa_ = hn::BitCast(Tag<float>(), hn::OrAnd(one, bits, fraction));
  }
  HWY_INLINE V log() const {
    return (hn::ConvertTo(Tag<float>(), exponent_) + log2<float>(mantissa_)) *
           splat(std::numbers::ln2_v<float>);
  }

 private:
  using Integers = hn::RebindToSigned<Tag<float>>;
  V mantissa_;
  hn::Vec<Integers> exponent_;
};

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
