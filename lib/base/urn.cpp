#include "base/urn.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

namespace sigweave {

Urn::Urn(std::span<const double> weights)
    : weights_(weights.size()), running_sums_(weights.size()), starts_(weights.size() + 2) {
  std::ranges::transform(weights, weights_.begin(),
                         [](double weight) { return weight > 0 ? weight : 0; });
  std::partial_sum(weights_.begin(), weights_.end(), running_sums_.begin());
  if (weights_.empty() || running_sums_.back() == 0) return;
  assert(std::isnormal(running_sums_.back()));
  constexpr double above_rounding = 1 + 1e-9;
  const double slices = above_rounding * static_cast<double>(weights_.size());
  for (const double sum : running_sums_)
    ++starts_[static_cast<std::uint32_t>(sum / running_sums_.back() * slices) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

// As std::upper_bound, which from the key's slice is seldom more than two steps away. Those take no
// branch, since random keys would mispredict it half the time.
std::size_t Urn::pick(Random& random) const {
  const double share = random.uniform(), key = share * running_sums_.back();
  std::size_t index =
      starts_[static_cast<std::uint32_t>(share * static_cast<double>(weights_.size()))];
  index += static_cast<std::size_t>(running_sums_[index] <= key);
  index += static_cast<std::size_t>(running_sums_[index] <= key);
  while (running_sums_[index] <= key) ++index;
  return index;
}

// A repeat is drawn again. Once half the weight is out, a smaller urn takes over, so that a draw
// needs two tries at most on average.
std::vector<std::size_t> Urn::draw(std::size_t count, Random& random) const {
  if (weights_.empty() || running_sums_.back() == 0) return {};
  std::vector<std::size_t> drawn(count);
  std::vector<double> left = weights_;
  std::size_t kept = 0;
  for (double out = 0; kept < count && out <= running_sums_.back() / 2;) {
    drawn[kept] = pick(random);
    const double weight = std::exchange(left[drawn[kept]], 0);
    out += weight;
    kept += static_cast<std::size_t>(weight > 0);  // without a branch, successive picks overlap
  }
  drawn.resize(kept);
  if (drawn.size() == count) return drawn;
  for (const std::size_t index : Urn(left).draw(count - drawn.size(), random))
    drawn.push_back(index);
  return drawn;
}

}  // namespace sigweave
