#include "pbtn/kernel/noise.hpp"

#include <Random123/threefry.h>

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pbtn/kernel/noise.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include "pbtn/kernel/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::pbtn::kernel::HWY_NAMESPACE {
namespace {

// Threefry needs only adds, rotations and xors, which the compiler vectorises for each target.
HWY_FLATTEN void fill_uniform(std::uint64_t key, std::span<float> values) {
  const threefry2x32_key_t words{
      {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32)}};
  const auto to_float = [](std::uint32_t bits) {
    return (static_cast<float>(static_cast<std::int32_t>(bits >> 9)) + 0.5F) * 0x1p-23F;
  };
  const auto half = static_cast<std::uint32_t>(values.size() / 2);
  float* HWY_RESTRICT first = values.data();
  float* HWY_RESTRICT second = values.data() + half;
  for (std::uint32_t i = 0; i < half; ++i) {
    const threefry2x32_ctr_t bits = threefry2x32_R(13, {{i, 0}}, words);
    first[i] = to_float(bits.v[0]);
    second[i] = to_float(bits.v[1]);
  }
}

}  // namespace

void fill(Law law, std::uint64_t key, std::span<float> values) {
  assert(values.size() % lane_multiple<float> == 0);
  fill_uniform(key, values);
  if (law == Law::uniform) return;
  for (std::size_t at = 0; at < values.size(); at += width) {
    const V u = load(&values[at]);
    const V ratio = law == Law::exponential ? splat(1.0F) / u : u / (splat(1.0F) - u);
    store(law == Law::odds ? ratio : logarithm(ratio), &values[at]);
  }
}

double pick(LaneTable& log_weights, float* picks) {
  const std::size_t rows = log_weights.rows();
  double log_total = 0;
  for (std::size_t lane = 0; lane < log_weights.stride(); lane += width) {
    const auto row = [&](std::size_t r) { return log_weights(r, 0) + lane; };
    V most = load(row(0)), total = splat(0.0F), picked = splat(0.0F);
    for (std::size_t r = 1; r < rows; ++r) most = hn::Max(most, load(row(r)));
    for (std::size_t r = 0; r < rows; ++r) {
      total = total + exponential(hn::Max(load(row(r)) - most, splat(-80.0F)));
      store(total, row(r));
    }
    const V mark = total * load(picks + lane);
    for (std::size_t r = 0; r + 1 < rows; ++r) picked = picked + bit(load(row(r)) < mark);
    store(picked, picks + lane);
    log_total += sum_of_lanes(most + logarithm(total));
  }
  return log_total;
}

}  // namespace sigweave::pbtn::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::pbtn::kernel {

HWY_EXPORT(fill);
HWY_EXPORT(pick);

void fill(Law law, std::uint64_t key, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(fill)(law, key, values);
}
double pick(LaneTable& log_weights, float* picks) {
  return HWY_DYNAMIC_DISPATCH(pick)(log_weights, picks);
}

}  // namespace sigweave::pbtn::kernel
#endif
