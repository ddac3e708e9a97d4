// Vectors of single precision that several nodes share (see `Packing`). Highway includes this file
// once for each instruction set.
#if defined(SIGWEAVE_ODE_SEATS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_SEATS_INL_HPP
#undef SIGWEAVE_ODE_SEATS_INL_HPP
#else
#define SIGWEAVE_ODE_SEATS_INL_HPP
#endif

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <numeric>
#include <utility>

#include "base/vector_math-inl.hpp"
#include "ode/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

using V = Vec<float>;
using Floats = Vectors<float>;

inline constexpr std::size_t lanes = lanes_of<float>;
/// The experiments on a seat: a group. Four is the least that loads and stores move cheaply.
inline constexpr std::size_t group_size = std::min<std::size_t>(4, lanes);
inline constexpr std::size_t seats_a_pack = lanes / group_size;

using SeatTag = hn::CappedTag<float, group_size>;

HWY_INLINE auto load_seat(const float* from) { return hn::LoadU(SeatTag(), from); }
HWY_INLINE void store_seat(hn::Vec<SeatTag> value, float* to) { hn::StoreU(value, SeatTag(), to); }
HWY_INLINE float sum_of_seat(const float* from) { return std::reduce(from, from + group_size); }

/// The vector whose seats are part(0), part(1) and so on.
template <std::size_t First = 0, class Part, class D = Tag<float>>
HWY_INLINE hn::Vec<D> join_seats(Part part, D d = {}) {
  if constexpr (hn::MaxLanes(D()) == group_size) {
    return part(First);
  } else {
    constexpr std::size_t half = hn::MaxLanes(D()) / group_size / 2;
    return Combine(d, join_seats<First + half>(part, hn::Half<D>()),
                   join_seats<First>(part, hn::Half<D>()));
  }
}

/// Consecutive groups of experiments, which the sweeps take together. An array that differs by
/// experiment has `stride` vectors for each pack or edge, of which `groups` are in use.
struct Chunk {
  std::size_t first_group = 0;
  std::size_t groups = 0;
  std::size_t stride = 0;

  std::size_t first_experiment() const { return first_group * group_size; }
  /// Where a seat's first group lies in such an array.
  std::size_t lane_of(std::size_t seat) const {
    return seat / seats_a_pack * stride * lanes + seat % seats_a_pack * group_size;
  }
};

/// One allocation for several arrays of vectors, which start as zeros.
class Arena {
 public:
  /// Points each array at as many vectors as stand beside it, in order.
  void share_out(std::initializer_list<std::pair<Floats*, std::size_t>> arrays) {
    std::size_t vectors = 0;
    for (const auto& array : arrays) vectors += array.second;
    values_.assign(vectors * lanes, 0);
    Floats next{values_.data()};
    for (const auto& [array, count] : arrays) *array = std::exchange(next, next.from(count));
  }
  void fill(float value) { std::fill(values_.begin(), values_.end(), value); }
  float* data() { return values_.data(); }

 private:
  Aligned<float> values_;
};

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
