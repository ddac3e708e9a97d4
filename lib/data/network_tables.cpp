#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/dataset.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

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

/// The rows, without the comments. STRING starts its header with a #.
Table rows_of(std::string_view bytes, const std::string& source) {
  std::string text;
  std::size_t line = 1;
  bool started = false;
  for (const Row& row : lines_of(bytes, source).rows) {
    const std::string& whole = row.cells[0];
    if (is_comment(whole) && (started || !heads_edge_list(split(whole, "\t,;")))) continue;
    started = true;
    text.append(row.line - std::exchange(line, row.line), '\n') += whole;
  }
  return parse_grid(text, source);
}

void drop_remarks(std::vector<Row>& rows) {
  for (Row& row : rows) {
    const auto is_remark = [](const std::string& cell) {
      return cell == "#" || cell.starts_with("# ");
    };
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    row.cells.erase(std::find_if(first + 1, row.cells.end(), is_remark), row.cells.end());
    std::string& last = row.cells.back();
    last.erase(std::min(last.find(" # "), last.size()));
  }
}

/// In a list edited by hand, a line may have another separator than most.
void split_odd_rows(std::vector<Row>& rows) {
  std::map<std::size_t, std::size_t> widths;
  for (const Row& row : rows) {
    if (row.cells.size() > 1) ++widths[row.cells.size()];
  }
  if (widths.empty()) return;
  const auto by_count = [](const auto& entry) { return std::pair(entry.second, entry.first); };
  const std::size_t width = std::ranges::max_element(widths, {}, by_count)->first;
  for (Row& row : rows) {
    if (row.cells.size() >= width) continue;
    std::vector<std::string> pieces = split(join(row.cells, " "), " ,;");
    // A short row may also have a name with a space.
    const bool has_sign = pieces.size() == 3 && (sign_named(pieces[1]) || sign_named(pieces[2]));
    if (pieces.size() != width || (row.cells.size() > 1 && !has_sign)) continue;
    const auto has_a_piece = [&](const Row& other) {
      return std::ranges::find_first_of(other.cells, pieces) != other.cells.end();
    };
    // A title may have as many words, but they stand nowhere else.
    if (&row != rows.data() || std::ranges::any_of(rows, has_a_piece))
      row.cells = std::move(pieces);
  }
}

/// "node1" and "Gene2" head columns, but toy networks have nodes of those names too.
bool is_edge_after_all(const Row& row, std::span<const Row> rows) {
  const std::string& name = row.cells[0];
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const auto is_heading = [](const std::string& cell) {
    return !is_number(cell) && !sign_named(cell);
  };
  if (stem == name || std::ranges::count_if(row.cells, is_heading) > 2) return false;
  return std::ranges::any_of(rows, [&](const Row& other) {
    return other.cells != row.cells &&
           std::ranges::any_of(other.cells, [&](const std::string& cell) {
             return cell.starts_with(stem) && is_number(cell.substr(stem.size()));
           });
  });
}

/// Whether the rows hold only numbers, below a header of their own names.
bool is_matrix(std::span<const Row> rows) {
  const std::vector<std::string>& names = rows[0].cells;
  return names.size() > 2 && rows.size() > 2 &&
         std::ranges::all_of(rows.subspan(1), [&](const Row& row) {
           return index_of(names, row.cells[0]) && holds_values(std::span(row.cells).subspan(1));
         });
}

std::optional<std::size_t> find_edge_header(std::span<const Row> rows) {
  constexpr std::size_t top_rows = 100;
  for (std::size_t r = 0; r < std::min(rows.size(), top_rows); ++r) {
    const std::vector<std::string>& cells = rows[r].cells;
    if (!heads_edge_list(cells) || is_edge_after_all(rows[r], rows)) continue;
    // Above a header there are only titles, which are narrower.
    const auto as_wide = [&](const Row& row) { return row.cells.size() == cells.size(); };
    if (std::ranges::count_if(rows.first(r), as_wide) < 2 || cells.size() > 2) return r;
  }
  return std::nullopt;
}

}  // namespace

Network parse_network_table(std::string_view bytes, const std::string& source,
                            std::span<const std::string> matrix_names, BrokenGates broken) {
  Table table = rows_of(bytes, source);
  drop_remarks(table.rows);
  split_odd_rows(table.rows);
  for (Row& row : table.rows) {
    while (row.cells.back().empty()) row.cells.pop_back();
  }
  const auto drop_rows = [&](std::size_t count) {
    table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(count));
  };
  const auto header = find_edge_header(table.rows);
  if (header && !is_matrix(std::span(table.rows).subspan(*header))) {
    table.header = table.rows[*header];
    drop_rows(*header + 1);
    return read_edge_list(std::move(table), broken);
  }
  const auto is_title = [](const Row& row) { return row.cells.size() == 1; };
  drop_rows(std::find_if_not(table.rows.begin(), table.rows.end() - 1, is_title) -
            table.rows.begin());
  const std::span<const Row> rows = table.rows;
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
  if (top.size() >= 3 && sign_named(top[1]) && top[1] != "0") return read_sif(table, broken);
  if (top.size() == 2 || (top.size() == 3 && is_number(top[2])) ||
      (top.size() >= 3 && sign_named(top[2]))) {
    return read_edge_list(std::move(table), broken);
  }
  throw table.error(rows[0], fmt::format("\"{:.80}\" starts neither an edge list, whose header "
                                         "names source and target, nor a square matrix",
                                         join(top)));
}

}  // namespace sigweave::data
