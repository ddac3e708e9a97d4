#include "pbtn/kernel/propagate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/propagate.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

/// That many rows at a time share each load, and hide each other's latency.
template <std::size_t count>
HWY_INLINE void propagate_rows(const Array2<float>& transitions, const LaneTable& from,
                               LaneTable& to, std::size_t lane) {
  for (std::size_t y = 0; y < transitions.rows(); y += count) {
    V sums[count];
    for (V& sum : sums) sum = splat(0.0F);
    for (std::size_t x = 0; x < transitions.columns(); ++x) {
      const V mass = load(from(x, 0) + lane);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < count; ++k) {
        sums[k] = hn::MulAdd(splat(transitions(y + k, x)), mass, sums[k]);
      }
    }
    for (std::size_t k = 0; k < count; ++k) store(sums[k], to(y + k, 0) + lane);
  }
}

}  // namespace

// The number of rows is a power of two.
void propagate(const Array2<float>& transitions, const LaneTable& from, LaneTable& to,
               std::size_t used_lanes) {
  for (std::size_t lane = 0; lane < used_lanes; lane += width) {
    transitions.rows() < 8 ? propagate_rows<2>(transitions, from, to, lane)
                           : propagate_rows<8>(transitions, from, to, lane);
  }
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(propagate);

void propagate(const Array2<float>& transitions, const LaneTable& from, LaneTable& to,
               std::size_t used_lanes) {
  HWY_DYNAMIC_DISPATCH(propagate)(transitions, from, to, used_lanes);
}

}  // namespace sigweave::pbtn::kernel
#endif
