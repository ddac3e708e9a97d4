#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sigweave::data {

/// An edge between numbered nodes.
struct Link {
  std::size_t source = 0;
  std::size_t target = 0;
  /// In (0, 1].
  double score = 1;
  int sign = 0;
};

struct Path {
  /// From its first node to its last. Its sign is the product along it, or 0 if a path of another
  /// sign is as good.
  Link ends;
  /// The places of its links.
  std::vector<std::size_t> links;
};

/// The best path from each measured node to each other one that no link joins it to, through
/// unmeasured nodes only. Its score is the product of its links', less for each node on the way and
/// for each crowded link. Weak paths are left out.
std::vector<Path> hidden_paths(std::span<const Link> links, const std::vector<bool>& is_measured);

}  // namespace sigweave::data
