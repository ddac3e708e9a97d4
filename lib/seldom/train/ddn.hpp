#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sigweave::seldom {

/// A data-driven network: the sources that may regulate each state of one member.
struct Ddn {
  std::size_t member = 0;
  std::vector<std::vector<std::uint32_t>> candidates;
  /// See `Member::bag`.
  int bag = -1;
  /// How many of the member's networks gave a model that CVODE could not integrate.
  std::size_t attempt = 0;
};

}  // namespace sigweave::seldom
