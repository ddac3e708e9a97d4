#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/network.hpp"

namespace sigweave::data {

/// What `--prior` names, as it stands in the file. No path gives no edges.
struct PriorFile {
  explicit PriorFile(const std::filesystem::path& source);

  std::filesystem::path path;
  Network network;
};

struct Prior {
  /// Its nodes are the caller's, and its scores are in (0, 1]. Its signs are those between
  /// readings.
  Network network;
  /// The file's edges, and how many of them stand behind one of `network`.
  std::size_t interactions = 0;
  std::size_t used = 0;
  /// How many edges of `network` are paths through unmeasured nodes.
  std::size_t indirect = 0;
  /// The file's names that the data lack, and that are on none of those paths.
  std::vector<std::string> ignored;
  /// The signals that no name of the file stands for, but for phenotypes.
  std::vector<std::string> unnamed;
};

/// Keeps the edges and `hidden_paths` among `nodes`. The name of a protein or
/// gene stands for those of its sites that the file does not name, with the sign of each one's
/// effect. An inhibitor whose targets are not among `nodes` gets their edges, with the opposite
/// signs. `data` has the sites and the drugs. A prior with no usable edge is an InputError.
Prior read_prior(const PriorFile& file, std::span<const std::string> nodes,
                 const Dataset& data = {});

}  // namespace sigweave::data
