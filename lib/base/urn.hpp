#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace sigweave {

/// Successive weighted draws without replacement, at a cost that follows the number drawn.
class Urn {
 public:
  /// The weights must be finite. An index whose weight is not positive is never drawn.
  explicit Urn(std::span<const double> weights);

  /// `count` indices in the order drawn, or as many as there are.
  std::vector<std::size_t> draw(std::size_t count, Random& random) const;

 private:
  std::size_t pick(Random& random) const;

  std::vector<double> weights_;
  std::vector<double> running_sums_;
  /// For each equal slice of the total weight, an index at or before the first that reaches into
  /// it.
  std::vector<std::uint32_t> starts_;
};

}  // namespace sigweave
