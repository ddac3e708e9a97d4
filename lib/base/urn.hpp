#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace sigweave {

/// Successive weighted draws without replacement, at a few nanoseconds each.
class Urn {
 public:
  /// The weights must be finite. An index whose weight is not positive is never drawn.
  explicit Urn(std::span<const double> weights);

  /// Appends `count` indices in the order drawn, or as many as there are.
  void draw(std::size_t count, Random& random, std::vector<std::uint32_t>& drawn) const;

 private:
  /// Walker's alias method: a slot is picked evenly. It gives its own index with the probability
  /// `share` / 2^32, and otherwise `alias`.
  struct Slot {
    std::uint32_t share, alias;
  };

  std::vector<double> weights_;
  std::size_t drawable_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace sigweave
