#include "data/line_groups.hpp"

#include <algorithm>
#include <map>

#include "data/panel.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// The one that names most of the lines.
std::size_t line_column(const Table& table, std::span<const std::string> lines) {
  std::vector<std::size_t> named(table.header.cells.size());
  for (const Row& row : table.rows) {
    for (std::size_t c = 0; c < named.size(); ++c)
      named[c] += find_line(lines, row.cells[c]) ? 1 : 0;
  }
  const auto best = std::ranges::max_element(named);
  if (*best == 0)
    throw InputError("{}: no column names any of the cell lines {}", table.source, listed(lines));
  const std::size_t column = best - named.begin();
  if (find_line(lines, table.header.cells[column]))
    throw table.error(table.header, column, "the table needs a header, such as cell_line,subtype");
  return column;
}

}  // namespace

std::vector<Trait> read_traits(const std::filesystem::path& path,
                               std::span<const std::string> lines) {
  const Table table = read_table(path);
  const std::size_t names = line_column(table, lines);
  std::vector<const Row*> rows(lines.size());
  for (const Row& row : table.rows) {
    const auto line = find_line(lines, row.cells[names]);
    if (!line) continue;
    if (rows[*line] != nullptr && rows[*line]->cells != row.cells)
      throw table.error(
          row, names,
          fmt::format("{} already has other groups, on line {}", lines[*line], rows[*line]->line));
    rows[*line] = &row;
  }
  std::vector<Trait> traits;
  for (std::size_t c = 0; c < table.header.cells.size(); ++c) {
    if (c == names) continue;
    Trait& trait = traits.emplace_back(Trait{table.header.cells[c]});
    std::map<std::string, std::string> spellings;
    for (const Row* row : rows) {
      const bool is_known = row != nullptr && !is_blank(row->cells[c]);
      trait.groups.push_back(
          is_known ? spellings.try_emplace(lower(row->cells[c]), row->cells[c]).first->second : "");
    }
  }
  return traits;
}

}  // namespace sigweave::data
