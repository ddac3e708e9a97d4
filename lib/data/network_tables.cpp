#include <algorithm>
#include <initializer_list>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

int sign_of(double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

struct EdgeColumns {
  std::optional<std::size_t> source, target, score, sign, frequency, gate;
};

EdgeColumns edge_columns(const Row& header) {
  const Table table{.header = header};
  const auto any = [&](std::initializer_list<std::string_view> names) {
    std::optional<std::size_t> found;
    for (const std::string_view name : names) found = found ? found : table.find_column(name);
    return found;
  };
  return {any({"source", "from", "regulator", "parent", "protein_a", "protein1", "node1"}),
          any({"target", "to", "child", "protein_b", "protein2", "node2"}),
          any({"score", "weight", "confidence", "combined_score", "probability"}),
          any({"sign", "interaction", "effect"}),
          any({"frequency"}),
          any({"gate"})};
}

int read_sign(const Table& table, const Row& row, std::size_t column) {
  if (const auto number = parse_number(row.cells[column])) return sign_of(*number);
  const std::string word = lower(row.cells[column]);
  if (word == "+" || word.starts_with("activat") || word.starts_with("stimulat")) return 1;
  if (word == "-" || word.starts_with("inhibit")) return -1;
  return sign_of(table.number_or_missing(row, column));
}

void require_width(const Table& table, const Row& row, std::size_t width) {
  if (row.cells.size() == width) return;
  throw table.error(row, fmt::format("the row that starts with \"{:.40}\" has {}, not {}",
                                     row.cells[0], counted(row.cells.size(), "cell"), width));
}

/// Without a sign column, weights give signs if some are negative; otherwise signs are unknown.
Network signed_by_weights(Network network) {
  const bool any = std::ranges::any_of(network.edges, [](const Edge& e) { return e.score < 0; });
  for (Edge& edge : network.edges) {
    if (any && edge.sign == 0) edge.sign = sign_of(edge.score);
    edge.score = std::abs(edge.score);
  }
  return network;
}

Network read_edge_list(const Table& table, std::span<Row> rows, const EdgeColumns& columns,
                       std::size_t width) {
  NetworkBuilder builder;
  builder.reserve(rows.size());
  for (Row& row : rows) {
    if (row.cells.size() < width && !table.header.cells.empty()) row.cells.resize(width);
    require_width(table, row, width);
    Edge edge{row.cells[columns.source.value_or(0)], row.cells[columns.target.value_or(1)]};
    if (edge.source.empty() || edge.target.empty()) {
      throw table.error(
          row, fmt::format("\"{:.80}\" lacks a source or a target", trim(join(row.cells, " "))));
    }
    if (columns.score) edge.score = table.number(row, *columns.score);
    if (columns.sign) edge.sign = read_sign(table, row, *columns.sign);
    if (columns.frequency) edge.frequency = table.number(row, *columns.frequency);
    if (columns.gate && !row.cells[*columns.gate].empty()) {
      edge.gate = static_cast<int>(std::clamp(table.number(row, *columns.gate), 0.0, 1e9));
    }
    builder.add(std::move(edge));
  }
  return signed_by_weights(std::move(builder).take());
}

/// `labelled` rows start with their node's name; others follow the order of `names`.
Network read_matrix(const Table& table, std::span<const Row> rows,
                    std::span<const std::string> names, bool labelled) {
  if (rows.size() != names.size()) {
    throw table.error(table.rows[0], fmt::format("a matrix of {} needs as many rows, not {}",
                                                 counted(names.size(), "name"), rows.size()));
  }
  NetworkBuilder builder;
  for (const std::string& name : names) builder.add(name);
  std::set<std::string> unseen(names.begin(), names.end());
  const std::size_t first = labelled ? 1 : 0;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    Row row = rows[r];
    std::string source = labelled ? row.cells[0] : names[r];
    if (!unseen.contains(source)) {
      const auto alike = std::ranges::find(unseen, simplified(source), simplified);
      if (alike != unseen.end()) source = *alike;
    }
    if (source.empty() || unseen.erase(source) == 0) {
      throw table.error(row,
                        fmt::format("the row \"{:.40}\" is repeated, or has no column", source));
    }
    if (row.cells.size() < first + names.size()) row.cells.resize(first + names.size());
    require_width(table, row, first + names.size());
    for (std::size_t c = 0; c < names.size(); ++c) {
      const double weight = table.number_or_missing(row, first + c);
      if (!is_missing(weight) && weight != 0) builder.add({source, names[c], weight});
    }
  }
  return signed_by_weights(std::move(builder).take());
}

bool holds_values(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, [](const auto& c) { return is_number(c) || is_blank(c); });
}

}  // namespace

Network read_network_table(Table table, std::span<const std::string> matrix_names) {
  for (Row& row : table.rows) {
    while (row.cells.back().empty()) row.cells.pop_back();
  }
  for (std::size_t r = 0; r < std::min<std::size_t>(table.rows.size(), 100); ++r) {
    const EdgeColumns columns = edge_columns(table.rows[r]);
    if (!columns.source || !columns.target) continue;
    table.header = table.rows[r];
    return read_edge_list(table, std::span(table.rows).subspan(r + 1), columns,
                          table.header.cells.size());
  }
  std::span<Row> rows = table.rows;
  while (rows.size() > 1 && rows[0].cells.size() == 1) rows = rows.subspan(1);  // a title
  const std::span<const std::string> top = rows[0].cells;
  const std::span<const std::string> last = rows.back().cells;
  if (holds_values(top) && holds_values(last) && !top[0].empty()) {
    if (matrix_names.empty()) throw table.error(rows[0], "the matrix needs a header of names");
    return read_matrix(table, rows, matrix_names, false);
  }
  if (top[0].empty() || (rows.size() > 1 && holds_values(last.subspan(1)))) {
    const bool labelled = !holds_values(last.first(1)) || top[0].empty();
    const bool corner = labelled && (top[0].empty() || top.size() == rows.size());
    return read_matrix(table, rows.subspan(1), top.subspan(corner ? 1 : 0), labelled);
  }
  if (top.size() >= 3 && is_sign(top[1])) {
    return read_sif({.source = table.source, .rows = {rows.begin(), rows.end()}});
  }
  if (top.size() == 2) return read_edge_list(table, rows, {}, 2);
  if (top.size() == 3 && is_number(top[2])) return read_edge_list(table, rows, {.score = 2}, 3);
  throw table.error(rows[0], fmt::format("\"{:.80}\" starts neither an edge list, whose header "
                                         "names source and target, nor a square matrix",
                                         join(top)));
}

}  // namespace sigweave::data
