#pragma once

#include <cstddef>
#include <vector>

namespace sigweave::seldom {

/// A data-driven network: the sources that may regulate each state of one member.
struct Ddn {
  std::size_t member = 0;
  std::vector<std::vector<std::size_t>> candidates;
};

}  // namespace sigweave::seldom
