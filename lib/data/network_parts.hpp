#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "data/network_io.hpp"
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

  /// Gives an edge without a sign that of its repeat, as databases list both. `listed` is sorted.
  void sign_repeats(std::vector<std::pair<Kind, std::size_t>>& listed);

  Network network_;
  std::unordered_map<std::string, std::size_t> places_;
  /// For each source, its edges' kinds and places.
  std::vector<std::vector<std::pair<Kind, std::size_t>>> leaving_;
};

/// A row a line that is not empty, with the whole line as its one cell.
Table lines_of(std::string_view bytes, const std::string& source);
inline bool is_comment(std::string_view line) { return trim(line).starts_with('#'); }

/// "and1", "and2", ...
bool is_gate(std::string_view name);
/// 1 or -1 for "1", "activates", "-|" and the like; 0 for a relation without a sign, such as "pp".
std::optional<int> sign_named(std::string_view relation);

/// Without a column of signs, weights give them if some are negative; otherwise they are unknown.
Network signed_by_weights(Network network);
void require_width(const Table& table, const Row& row, std::size_t width);

Network parse_sif(std::string_view bytes, const std::string& source, BrokenGates broken);
/// The rows hold SIF's fields.
Network read_sif(const Table& table, BrokenGates broken);

/// An edge list, a matrix or SIF, told apart by the first and last rows.
Network parse_network_table(std::string_view bytes, const std::string& source,
                            std::span<const std::string> matrix_names, BrokenGates broken);

/// Whether the cells name a source and a target column.
bool heads_edge_list(std::span<const std::string> cells);
/// The rows below `table.header`. Without one, the columns are source, target, and then a weight
/// or a sign.
Network read_edge_list(Table table, BrokenGates broken);

}  // namespace sigweave::data
