#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace sigweave::information {

/// c log c for the counts c from 0 to `samples`: entropies are sums of these.
inline std::vector<double> c_log_c_table(std::size_t samples) {
  std::vector<double> table(samples + 1);
  for (std::size_t c = 2; c <= samples; ++c) table[c] = c * std::log(static_cast<double>(c));
  return table;
}

}  // namespace sigweave::information
