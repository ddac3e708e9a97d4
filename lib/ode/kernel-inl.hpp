// Eq 2 and 3 on SIMD vectors. CVODE uses them in double precision and the grid in single. Highway
// includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_KERNEL_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_KERNEL_INL_HPP
#undef SIGWEAVE_ODE_KERNEL_INL_HPP
#else
#define SIGWEAVE_ODE_KERNEL_INL_HPP
#endif

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <type_traits>

#include "base/vector_math-inl.hpp"
#include "ode/lanes.hpp"
#include "ode/model.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

template <class T>
HWY_INLINE Vec<T> log2_of_level(Vec<T> x) {
  return log2<T>(hn::Max(x, splat(smallest_level<T>)));
}

/// Eq 2 as H = (1 + k^n) / (1 + weakening k^n / x^n). A drug that leaves a share of the source's
/// activity (eq 9) weakens it by the inverse of that share.
template <class T>
struct Curve {
  Vec<T> n;
  Vec<T> log_k_n;  ///< n log2 k
  Vec<T> ceiling;  ///< 1 + k^n

  static HWY_INLINE Curve of(Vec<T> n, Vec<T> k) {
    const Vec<T> log_k_n = hn::Max(n * log2_of_level<T>(k), splat(-4 * reach));
    return {n, log_k_n, splat(T{1}) + exp2<T>(log_k_n)};
  }

  /// With x^n weakened by exp(fading), which is an edge's fade times its input's age.
  HWY_INLINE Curve faded(Vec<T> fading) const {
    return {n, hn::MulAdd(fading, splat(std::numbers::log2e_v<T>), log_k_n), ceiling};
  }

  HWY_INLINE Vec<T> hill(Vec<T> log_x, Vec<T> weakening) const {
    const Vec<T> ratio = exp2<T>(hn::Min(hn::NegMulAdd(n, log_x, log_k_n), splat(reach)));
    return ceiling / hn::MulAdd(ratio, weakening, splat(T{1}));
  }

  /// H stops falling at 2^-reach, which keeps products of several clear of the slow subnormals.
  static constexpr T reach = std::is_same_v<T, float> ? 28 : 120;
};

/// Eq 3 multiplied out has a term for each set of regulators: a coefficient times their H. The
/// coefficients are the weights after on -= off along every edge of the cube.
template <class Coefficients, class T>
struct Gate {
  Coefficients coefficients;
  Vectors<T> hills;
};
template <class Coefficients, class T>
Gate(Coefficients, Vectors<T>) -> Gate<Coefficients, T>;

/// What `fold` tells of its intermediate values when only B is wanted: nothing.
struct ValueOnly {
  template <class V>
  HWY_INLINE ValueOnly times(V /*hill*/) const {
    return {};
  }
  HWY_INLINE void term(std::size_t /*index*/) const {}
  template <class V>
  HWY_INLINE void slope(std::size_t /*regulator*/, V /*rise*/) const {}
};

inline constexpr std::size_t unrolled_degree = 6;
inline constexpr std::size_t any_degree = unrolled_degree + 1;

/// The vectors to set aside for a node's regulators.
constexpr std::size_t capacity(std::size_t degree) {
  return degree == any_degree ? in_degree_limit : std::max<std::size_t>(degree, 1);
}

template <class C, class T, class Tracer>
HWY_NOINLINE Vec<T> fold_any(const Gate<C, T>& gate, std::size_t degree, std::size_t first,
                             Tracer tracer);

/// Eq 3 over the first `degree` regulators, by Horner's rule in one regulator at a time. The tracer
/// follows the recursion, which is all that the adjoint needs.
template <std::size_t Degree, class C, class T, class Tracer>
HWY_INLINE Vec<T> fold(const Gate<C, T>& gate, std::size_t degree, std::size_t first,
                       Tracer tracer) {
  if constexpr (Degree == 0) {
    tracer.term(first);
    return gate.coefficients[first];
  } else {
    const std::size_t j = (Degree == any_degree ? degree : Degree) - 1;
    const std::size_t upper = first + (std::size_t{1} << j);
    const Vec<T> h = gate.hills[j];
    Vec<T> off, rise;
    if constexpr (Degree == any_degree) {
      off = fold_any(gate, j, first, tracer);
      rise = fold_any(gate, j, upper, tracer.times(h));
    } else {
      off = fold<Degree - 1>(gate, j, first, tracer);
      rise = fold<Degree - 1>(gate, j, upper, tracer.times(h));
    }
    tracer.slope(j, rise);
    return hn::MulAdd(h, rise, off);
  }
}

template <class C, class T, class Tracer>
HWY_NOINLINE Vec<T> fold_any(const Gate<C, T>& gate, std::size_t degree, std::size_t first,
                             Tracer tracer) {
  return degree == unrolled_degree ? fold<unrolled_degree>(gate, degree, first, tracer)
                                   : fold<any_degree>(gate, degree, first, tracer);
}

/// Calls use(fixed, count). `fixed` is the in-degree as a constant for `fold`, or `any_degree` for
/// a larger one, and `count` is the in-degree.
template <std::size_t Degree = 0, class Use>
HWY_INLINE void with_degree(std::size_t degree, Use use) {
  if constexpr (Degree == any_degree) {
    use(std::integral_constant<std::size_t, any_degree>(), degree);
  } else if (degree == Degree) {
    use(std::integral_constant<std::size_t, Degree>(), Degree);
  } else {
    with_degree<Degree + 1>(degree, use);
  }
}

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
