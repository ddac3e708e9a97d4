#include "pbtn/kernel/propagate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/propagate.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {

// Two rows and two columns at a time keep four sums in flight. Both counts are powers of two.
void propagate(const Array2<float>& transitions, const LaneTable& from, LaneTable& to) {
  for (std::size_t lane = 0; lane < from.stride(); lane += width) {
    for (std::size_t y = 0; y < transitions.rows(); y += 2) {
      Pair even{splat(0.0F), splat(0.0F)}, odd = even;
      const auto add = [&](Pair sum, std::size_t x) HWY_ATTR {
        const V mass = load(from(x, 0) + lane);
        return Pair{hn::MulAdd(splat(transitions(y, x)), mass, sum.off),
                    hn::MulAdd(splat(transitions(y + 1, x)), mass, sum.on)};
      };
      for (std::size_t x = 0; x < transitions.columns(); x += 2) {
        even = add(even, x);
        odd = add(odd, x + 1);
      }
      store(even.off + odd.off, to(y, 0) + lane);
      store(even.on + odd.on, to(y + 1, 0) + lane);
    }
  }
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(propagate);

void propagate(const Array2<float>& transitions, const LaneTable& from, LaneTable& to) {
  HWY_DYNAMIC_DISPATCH(propagate)(transitions, from, to);
}

}  // namespace sigweave::pbtn::kernel
#endif
