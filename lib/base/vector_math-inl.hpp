// SIMD vectors, and their exponential and logarithm. Highway includes this file once for each
// instruction set.
#if defined(SIGWEAVE_BASE_VECTOR_MATH_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_BASE_VECTOR_MATH_INL_HPP
#undef SIGWEAVE_BASE_VECTOR_MATH_INL_HPP
#else
#define SIGWEAVE_BASE_VECTOR_MATH_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <numbers>
#include <type_traits>

#include "base/lanes.hpp"

#define SIGWEAVE_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace sigweave::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, lane_multiple<T>>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
inline constexpr std::size_t lanes_of = hn::MaxLanes(Tag<T>());

template <class T>
HWY_INLINE Vec<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

/// An array of vectors, which it does not own.
template <class T>
struct Vectors {
  using Lane = std::remove_const_t<T>;
  T* lanes = nullptr;

  HWY_INLINE Vec<Lane> operator[](std::size_t i) const {
    return hn::LoadU(Tag<Lane>(), from(i).lanes);
  }
  HWY_INLINE void set(std::size_t i, Vec<Lane> value) const {
    hn::StoreU(value, Tag<Lane>(), from(i).lanes);
  }
  HWY_INLINE void add(std::size_t i, Vec<Lane> value) const { set(i, (*this)[i] + value); }
  HWY_INLINE Vectors from(std::size_t i) const { return {lanes + i * lanes_of<Lane>}; }
};
template <class T>
Vectors(T*) -> Vectors<T>;

// Minimax polynomials for (2^r - 1) / r and log2(1 + r) / r. They are good to 3e-6 in single
// precision, where the ODE grid's own error is 1e-4 at best, and to 1e-12 in double. Highway's
// functions are exact to the last bits, at twice the cost.
template <class T>
struct Series;
template <>
struct Series<float> {
  static constexpr std::array exp2{0.693124193F, 0.240240986F, 0.0559064249F, 0.00958285287F};
  static constexpr std::array log2{1.44271348F,   -0.721131858F, 0.479348021F,
                                   -0.367489994F, 0.322154775F,  -0.206591638F};
};
template <>
struct Series<double> {
  static constexpr std::array exp2{0.69314718054821234,    0.24022650698110903,
                                   0.055504109352644361,   0.0096181286160323259,
                                   0.0013333454862251958,  0.00015403825535530136,
                                   1.5309155737170466e-05, 1.3178916132957937e-06};
  static constexpr std::array log2{1.4426950408759065,   -0.72134752011096148, 0.480898351484567,
                                   -0.36067382420221528, 0.28853863242944322,  -0.24044491761349393,
                                   0.2061106506867533,   -0.18047022879676322, 0.16019538577141043,
                                   -0.14215344147193409, 0.13012240109000353,  -0.1359940669276688,
                                   0.13406965282623839,  -0.069564533432617912};
};

/// The sum of c_i r^i, by Horner's rule in r^2, which halves the latency.
template <class T, std::size_t Count>
HWY_INLINE Vec<T> polynomial(const std::array<T, Count>& c, Vec<T> r) {
  static_assert(Count % 2 == 0);
  Vec<T> sum = hn::MulAdd(splat(c[Count - 1]), r, splat(c[Count - 2]));
#pragma GCC unroll 8
  for (std::size_t i = Count - 2; i > 0; i -= 2) {
    sum = hn::MulAdd(sum, r * r, hn::MulAdd(splat(c[i - 1]), r, splat(c[i - 2])));
  }
  return sum;
}

template <class T>
using Bits = hwy::MakeUnsigned<T>;
template <class T>
inline constexpr int mantissa_bits = std::numeric_limits<T>::digits - 1;
/// The last bit of this number is worth 1.
template <class T>
inline constexpr T unit_mantissa = static_cast<T>(Bits<T>{1} << mantissa_bits<T>);

/// 2^x, which must be a normal number.
template <class T>
HWY_INLINE Vec<T> exp2(Vec<T> x) {
  // x = k + r. The sum rounds x to the integer k, and leaves that in its low bits.
  const Vec<T> rounder = splat(T{1.5} * unit_mantissa<T>);
  const Vec<T> k = x + rounder;
  const Vec<T> r = x - (k - rounder);
  const Vec<T> power = hn::MulAdd(polynomial(Series<T>::exp2, r), r, splat(T{1}));
  const Tag<Bits<T>> bits;
  return hn::BitCast(
      Tag<T>(), hn::BitCast(bits, power) + hn::ShiftLeft<mantissa_bits<T>>(hn::BitCast(bits, k)));
}

/// log2(x), for a positive normal number.
template <class T>
HWY_INLINE Vec<T> log2(Vec<T> x) {
  // x = 2^k (1 + r), with 1 + r between 1 / sqrt(2) and sqrt(2).
  constexpr auto one = std::bit_cast<Bits<T>>(T{1});
  constexpr auto low = std::bit_cast<Bits<T>>(std::numbers::sqrt2_v<T> / 2);
  constexpr Bits<T> mantissa = (Bits<T>{1} << mantissa_bits<T>)-1;
  const auto shifted = hn::BitCast(Tag<Bits<T>>(), x) + splat(one - low);
  const Vec<T> r =
      hn::BitCast(Tag<T>(), hn::And(shifted, splat(mantissa)) + splat(low)) - splat(T{1});
  const Vec<T> k = hn::Or(hn::BitCast(Tag<T>(), hn::ShiftRight<mantissa_bits<T>>(shifted)),
                          splat(unit_mantissa<T>)) -
                   splat(unit_mantissa<T> + static_cast<T>(one >> mantissa_bits<T>));
  return hn::MulAdd(polynomial(Series<T>::log2, r), r, k);
}

}  // namespace sigweave::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
