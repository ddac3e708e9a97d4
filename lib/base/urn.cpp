#include "base/urn.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <utility>

namespace sigweave {
namespace {

/// The next number of SplitMix64, which costs a fraction of one from `Random`.
std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

}  // namespace

// Vose's construction: each index with less than the mean weight fills its slot from one with more.
Urn::Urn(std::span<const double> weights) : weights_(weights.size()), slots_(weights.size()) {
  std::ranges::transform(weights, weights_.begin(),
                         [](double weight) { return weight > 0 ? weight : 0; });
  drawable_ = weights_.size() - std::ranges::count(weights_, 0);
  if (drawable_ == 0) return;
  const double total = std::ranges::fold_left(weights_, 0.0, std::plus());
  assert(std::isnormal(total));
  std::vector<double> shares(weights_.size());
  std::vector<std::uint32_t> light, heavy;
  for (std::uint32_t i = 0; i < slots_.size(); ++i) {
    slots_[i].alias = i;
    shares[i] = weights_[i] / total * static_cast<double>(slots_.size());
    (shares[i] < 1 ? light : heavy).push_back(i);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t taker = light.back(), giver = heavy.back();
    light.pop_back();
    slots_[taker] = {static_cast<std::uint32_t>(shares[taker] * 0x1p32), giver};
    shares[giver] = shares[giver] + shares[taker] - 1;
    if (shares[giver] >= 1) continue;
    light.push_back(giver);
    heavy.pop_back();
  }
}

// A repeat is drawn again. If that takes too many tries, an urn of what is left takes over.
void Urn::draw(std::size_t count, Random& random, std::vector<std::uint32_t>& drawn) const {
  constexpr std::size_t tries_a_slot = 16;  // about the cost of a new urn
  count = std::min(count, drawable_);
  if (count == 0) return;
  drawn.resize(drawn.size() + count);
  const std::span picks = std::span(drawn).last(count);
  const std::span slots = slots_;
  std::vector<std::uint8_t> is_left(slots.size(), 1);
  std::uint8_t* const left = is_left.data();
  std::uint64_t state = random.bits();
  std::size_t kept = 0;
  const std::size_t open = std::min(count, drawable_ - 1);  // the last of all needs no chance
  // No branch depends on a pick, so successive ones overlap.
  for (std::size_t tries = tries_a_slot * slots.size(); kept < open && tries > 0; --tries) {
    const std::uint64_t bits = split_mix(state);
    const auto own = static_cast<std::uint32_t>((bits >> 32) * slots.size() >> 32);
    const auto [share, alias] = slots[own];
    // All ones below the share, as the compiler would turn a comparison into a branch.
    const auto is_own = static_cast<std::uint32_t>(((bits & 0xffffffff) - share) >> 32);
    const std::uint32_t pick = alias ^ ((own ^ alias) & is_own);
    picks[kept] = pick;
    kept += std::exchange(left[pick], 0);
  }
  for (std::uint32_t i = 0; kept == open && kept < count; ++i) {
    if (left[i] != 0 && weights_[i] > 0) picks[kept++] = i;
  }
  if (kept == count) return;
  drawn.resize(drawn.size() - count + kept);
  std::vector<double> rest(weights_.size());
  std::ranges::transform(weights_, is_left, rest.begin(), std::multiplies());
  Urn(rest).draw(count - kept, random, drawn);
}

}  // namespace sigweave
