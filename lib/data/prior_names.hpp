#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "data/sites.hpp"

namespace sigweave::data {

/// One of a prior's names, as it fits a node.
struct NameMatch {
  std::size_t name = 0;
  /// Whether it names the protein's activity, and not the reading.
  bool is_protein = false;
};

/// Finds a prior's names for a node.
class PriorNames {
 public:
  /// Both lists must outlive this.
  PriorNames(std::span<const std::string> names, std::span<const std::string> nodes);

  /// The first of these that exists: the node's own name, another spelling, its site, its protein
  /// and genes, or their synonyms. A node whose name gives no residue always has its genes too.
  std::vector<NameMatch> of(const std::string& node, const Site& site) const;

 private:
  using Key = std::pair<std::string, std::string>;

  std::vector<NameMatch> own_names(const std::string& node, const Site& site) const;
  /// Adds the names with that residue, or with none, on any of these proteins.
  void add(std::vector<NameMatch>& matches, const std::multimap<Key, NameMatch>& index,
           std::span<const std::string> proteins, const std::string& residue) const;

  std::span<const std::string> names_;
  std::span<const std::string> nodes_;
  std::multimap<std::string, std::size_t> by_spelling_;
  std::multimap<Key, NameMatch> by_protein_, by_known_gene_;
};

}  // namespace sigweave::data
