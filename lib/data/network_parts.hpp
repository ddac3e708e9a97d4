#pragma once

#include <cmath>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "data/network.hpp"
#include "data/table.hpp"
#include "data/text.hpp"

// What the readers of networks share.
namespace sigweave::data {

/// Collects nodes in order of appearance, and each distinct edge once with its highest score.
class NetworkBuilder {
 public:
  /// Returns the node's place.
  std::size_t add(const std::string& node);
  void add(Edge edge);
  /// Makes room for this many edges.
  void reserve(std::size_t edges) { network_.edges.reserve(edges); }

  Network take() &&;

 private:
  /// Target, sign and gate.
  using Kind = std::tuple<std::size_t, int, int>;

  Network network_;
  std::unordered_map<std::string, std::size_t> places_;
  /// For each source, its edges' kinds and places.
  std::vector<std::vector<std::pair<Kind, std::size_t>>> leaving_;
};

inline bool is_sign(std::string_view text) { return std::abs(parse_number(text).value_or(0)) == 1; }

/// The rows hold SIF's fields.
Network read_sif(const Table& table);
/// An edge list, a matrix or SIF, told apart by the first and last rows.
Network read_network_table(Table table, std::span<const std::string> matrix_names);

}  // namespace sigweave::data
