#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/statistics.hpp"
#include "data/cells.hpp"
#include "data/dataset.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

using CellPlace = std::optional<std::size_t>;

/// The headings are those of OmniPath, SIGNOR, decoupler, BEELINE, STRING and Cytoscape, and the
/// usual ones.
struct EdgeColumns {
  /// Gene symbols come first; a row that lacks one takes the next column's name.
  std::vector<std::size_t> sources, targets;
  CellPlace score, sign, frequency, gate;
  /// OmniPath's flags.
  CellPlace directed, stimulates, inhibits, mostly_stimulates, mostly_inhibits;
  /// SIGNOR scores only some of its rows.
  bool scores_have_gaps = false;
};

EdgeColumns edge_columns(std::span<const std::string> header) {
  std::vector<std::string> keys;
  std::ranges::transform(header, std::back_inserter(keys), simplified);
  const auto all = [&](std::initializer_list<std::string_view> names) {
    std::vector<std::size_t> found;
    for (const std::string_view name : names) {
      if (const CellPlace place = index_of(keys, name)) found.push_back(*place);
    }
    return found;
  };
  const auto any = [&](std::initializer_list<std::string_view> names) {
    const std::vector<std::size_t> found = all(names);
    return found.empty() ? CellPlace() : found[0];
  };
  return {all({"sourcegenesymbol",
               "enzymegenesymbol",
               "preferrednamea",
               "entitya",
               "source",
               "sourcenode",
               "sourcegene",
               "from",
               "regulator",
               "parent",
               "tf",
               "enzyme",
               "kinase",
               "upstream",
               "proteina",
               "protein1",
               "node1",
               "nodea",
               "gene1",
               "genea",
               "participanta",
               "ida"}),
          all({"targetgenesymbol", "substrategenesymbol", "preferrednameb", "entityb", "target",
               "targetnode", "targetgene", "to", "child", "substrate", "downstream", "proteinb",
               "protein2", "node2", "nodeb", "gene2", "geneb", "participantb", "idb"}),
          any({"score", "weight", "edgeweight", "confidence", "combinedscore", "probability",
               "importance", "likelihood"}),
          any({"sign", "mor", "effect", "interaction"}),
          any({"frequency"}),
          any({"gate"}),
          any({"isdirected"}),
          any({"isstimulation"}),
          any({"isinhibition"}),
          any({"consensusstimulation"}),
          any({"consensusinhibition"}),
          any({"entitya"}).has_value()};
}

/// A column under any other heading, such as BEELINE's "Type", whose cells all name relations. Bare
/// zeros and ones may be anything.
CellPlace find_signs(const Table& table, const EdgeColumns& columns, std::size_t width) {
  for (std::size_t c = 0; c < width; ++c) {
    if (c == columns.sources[0] || c == columns.targets[0] || c == columns.score) continue;
    const auto names_relation = [&](const Row& row) {
      return row.cells[c].empty() || sign_named(row.cells[c]);
    };
    const auto tells = [&](const Row& row) {
      const int sign = sign_named(row.cells[c]).value_or(0);
      return sign < 0 || (sign > 0 && !is_number(row.cells[c]));
    };
    if (std::ranges::all_of(table.rows, names_relation) && std::ranges::any_of(table.rows, tells))
      return c;
  }
  return std::nullopt;
}

class EdgeReader {
 public:
  EdgeReader(const Table& table, EdgeColumns columns)
      : table_(table), columns_(std::move(columns)) {}

  Network read() const {
    NetworkBuilder builder;
    builder.reserve(table_.rows.size());
    const double lowest = lowest_score();
    for (const Row& row : table_.rows) {
      Edge edge{name(row, columns_.sources), name(row, columns_.targets), score(row), sign(row)};
      if (is_missing(edge.score)) edge.score = lowest;
      if (columns_.frequency) edge.frequency = table_.number(row, *columns_.frequency);
      if (columns_.gate && !row.cells[*columns_.gate].empty()) {
        edge.gate = static_cast<int>(std::clamp(table_.number(row, *columns_.gate), 0.0, 1e9));
      }
      builder.add(edge);
      if (columns_.directed && !is_blank(row.cells[*columns_.directed]) &&
          !flag(row, columns_.directed)) {
        std::swap(edge.source, edge.target);
        builder.add(std::move(edge));
      }
    }
    return signed_by_weights(std::move(builder).take());
  }

 private:
  const std::string& name(const Row& row, std::span<const std::size_t> columns) const {
    for (const std::size_t c : columns) {
      if (!row.cells[c].empty()) return row.cells[c];
    }
    throw table_.error(
        row, fmt::format("\"{:.80}\" lacks a source or a target", trim(join(row.cells, " "))));
  }

  bool flag(const Row& row, CellPlace column) const {
    if (!column) return false;
    const std::optional<double> on = switch_value(row.cells[*column]);
    return (on ? *on : table_.number_or_missing(row, *column)) > 0;
  }

  double score(const Row& row) const {
    if (!columns_.score) return 1;
    const std::string& cell = row.cells[*columns_.score];
    // DoRothEA grades its edges from A down to E.
    if (cell.size() == 1 && cell[0] >= 'A' && cell[0] <= 'E') return ('F' - cell[0]) / 5.0;
    return columns_.scores_have_gaps ? table_.number_or_missing(row, *columns_.score)
                                     : table_.number(row, *columns_.score);
  }

  double lowest_score() const {
    double lowest = 1;
    if (!columns_.scores_have_gaps) return lowest;
    for (const Row& row : table_.rows) {
      if (const double value = score(row); value > 0) lowest = std::min(lowest, value);
    }
    return lowest;
  }

  int sign(const Row& row) const {
    if (!columns_.sign) {
      const auto balance = [&](CellPlace up, CellPlace down) {
        return (flag(row, up) ? 1 : 0) - (flag(row, down) ? 1 : 0);
      };
      const int stated = balance(columns_.stimulates, columns_.inhibits);
      return stated != 0 ? stated : balance(columns_.mostly_stimulates, columns_.mostly_inhibits);
    }
    const std::string& cell = row.cells[*columns_.sign];
    if (const std::optional<int> named = sign_named(cell)) return *named;
    if (!is_number(cell) && !is_blank(cell)) {
      throw table_.error(row, *columns_.sign,
                         fmt::format("the sign is \"{:.40}\", not a number, or a word such as "
                                     "activates, inhibits or unknown",
                                     cell));
    }
    const double value = table_.number_or_missing(row, *columns_.sign);
    return value > 0 ? 1 : value < 0 ? -1 : 0;
  }

  const Table& table_;
  EdgeColumns columns_;
};

/// SIF below a header still has its gates.
bool holds_gates(const Table& table, const EdgeColumns& columns) {
  return columns.sign && !columns.score && std::ranges::any_of(table.rows, [&](const Row& row) {
           return is_gate(row.cells[columns.sources[0]]);
         });
}

}  // namespace

bool heads_edge_list(std::span<const std::string> cells) {
  const EdgeColumns columns = edge_columns(cells);
  return !columns.sources.empty() && !columns.targets.empty();
}

Network read_edge_list(Table table, BrokenGates broken) {
  const bool headed = !table.header.cells.empty();
  std::erase_if(table.rows, [&](const Row& row) { return row.cells == table.header.cells; });
  // R's write.table gives the rows' names no heading.
  const auto is_longer = [&](const Row& row) {
    return row.cells.size() == table.header.cells.size() + 1;
  };
  if (headed && !table.rows.empty() && table.rows[0].cells[0] == "1" &&
      std::ranges::all_of(table.rows, is_longer)) {
    table.header.cells.emplace(table.header.cells.begin());
  }
  const std::size_t width = (headed ? table.header : table.rows[0]).cells.size();
  for (Row& row : table.rows) {
    if (headed && row.cells.size() < width) row.cells.resize(width);
    require_width(table, row, width);
  }
  EdgeColumns columns = headed ? edge_columns(table.header.cells) : EdgeColumns{{0}, {1}};
  if (!headed && width > 2) {
    (width == 3 && is_number(table.rows[0].cells[2]) ? columns.score : columns.sign) = 2;
  }
  if (!columns.sign && !columns.stimulates && !columns.inhibits)
    columns.sign = find_signs(table, columns, width);
  if (!holds_gates(table, columns)) return EdgeReader(table, columns).read();
  for (Row& row : table.rows) {
    row.cells = {row.cells[columns.sources[0]], row.cells[columns.sign.value_or(0)],
                 row.cells[columns.targets[0]]};
  }
  return read_sif(table, broken);
}

}  // namespace sigweave::data
