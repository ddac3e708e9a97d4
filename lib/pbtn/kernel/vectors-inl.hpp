// What D-PBTN's kernels share. Highway includes it once for each instruction set.

#if defined(SIGWEAVE_PBTN_VECTORS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_PBTN_VECTORS_INL_HPP
#undef SIGWEAVE_PBTN_VECTORS_INL_HPP
#else
#define SIGWEAVE_PBTN_VECTORS_INL_HPP
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <cstddef>
#include <numbers>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, lane_multiple<float>>;
using V = hn::Vec<Tag>;

HWY_API std::size_t width() { return hn::Lanes(Tag()); }
HWY_API V all(float value) { return hn::Set(Tag(), value); }
HWY_API V load(const float* lanes) { return hn::Load(Tag(), lanes); }
HWY_API void store(V value, float* lanes) { hn::Store(value, Tag(), lanes); }
HWY_API float sum_of_lanes(V value) { return hn::GetLane(hn::SumOfLanes(Tag(), value)); }

HWY_API V bit(hn::Mask<Tag> on) { return hn::IfThenElseZero(on, all(1)); }
HWY_API V choose(V state, V on, V off) { return hn::IfThenElse(state > all(0), on, off); }
HWY_API V where_free(V held, V free, V otherwise) {
  return hn::IfThenElse(held == all(0), free, otherwise);
}

/// Unnormalised probabilities of a node's two states.
struct Pair {
  V off, on;

  HWY_INLINE V sum() const { return off + on; }
  HWY_INLINE Pair operator*(Pair other) const { return {off * other.off, on * other.on}; }
  HWY_INLINE Pair operator*(V scale) const { return {off * scale, on * scale}; }
};

HWY_API Pair starting(float chance) { return {all(1 - chance), all(chance)}; }

/// The likelihood of a reading under each state, relative to that of a tossed coin.
HWY_API Pair read(V reading, float trust) {
  return {hn::NegMulAdd(reading, all(trust), all(1)), hn::MulAdd(reading, all(trust), all(1))};
}

/// A product of any length that needs one logarithm: its binary exponent is counted apart. A factor
/// of 0 counts as 2^-127.
class LogProduct {
 public:
  HWY_INLINE LogProduct() : mantissa_(all(1)), exponent_(hn::Zero(Integers())) {}

  HWY_INLINE void times(V factor) {
    const auto bits = hn::BitCast(Integers(), mantissa_ * factor);
    const auto exponent = hn::ShiftRight<23>(bits) - hn::Set(Integers(), 127);
    exponent_ = exponent_ + exponent;
    mantissa_ = hn::BitCast(Tag(), bits - hn::ShiftLeft<23>(exponent));
  }
  HWY_INLINE V log() const {
    return hn::MulAdd(hn::ConvertTo(Tag(), exponent_), all(std::numbers::ln2_v<float>),
                      hn::Log(Tag(), mantissa_));
  }

 private:
  using Integers = hn::RebindToSigned<Tag>;
  V mantissa_;
  hn::Vec<Integers> exponent_;
};

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
