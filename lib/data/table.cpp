#include "data/table.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/nearest.hpp"
#include "data/row_reader.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// In order of preference: a file of tabs or semicolons may hold commas in every row.
constexpr std::string_view cell_separators = "\t;,";
/// How many rows are searched for the header and the separator.
constexpr std::size_t top_rows = 100;

std::size_t count_filled(const Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, std::string_view());
}

/// Whether `mark` may be grouping thousands, as in 12,345.
bool may_group_digits(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t size = number.size();
  return size >= 5 && size <= 7 && number[size - 4] == mark && number[0] != '0' &&
         number.find_first_of("eE") == std::string_view::npos;
}

std::optional<double> parse_with_either_mark(std::string_view cell) {
  if (const auto value = parse_number(cell)) return value;
  constexpr std::string_view minus_sign = "\u2212";
  const bool negative = cell.starts_with(minus_sign);
  std::string pointed(negative ? 1 : 0, '-');
  pointed += cell.substr(negative ? minus_sign.size() : 0);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

bool shows_decimal_mark(const std::vector<Row>& rows, char mark) {
  return std::ranges::any_of(rows, [&](const Row& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return cell.contains(mark) && !may_group_digits(cell, mark) && is_number(cell);
    });
  });
}

Table table_of(std::string_view text, char separator, std::string source) {
  Table table{.source = std::move(source)};
  RowReader reader(text, separator, table.source);
  while (std::optional<Row> row = reader.next()) {
    reader.refuse_joined(*row);
    table.rows.push_back(std::move(*row));
  }
  if (table.rows.empty()) throw InputError("{}: the file is empty", table.source);
  const bool may_hold_commas = text.find(separator == ',' ? '"' : ',') != std::string_view::npos;
  const bool comma = may_hold_commas && shows_decimal_mark(table.rows, ',');
  const bool point = shows_decimal_mark(table.rows, '.');
  // Where semicolons separate the cells, a point may well group thousands.
  if (comma != point || (!comma && separator != ';')) table.decimal_mark = comma ? ',' : '.';
  return table;
}

struct HeaderPlace {
  char separator = ',';
  std::size_t row = 0;
  std::size_t headings = 0;
  /// Its filled cells.
  std::size_t width = 0;

  bool beats(const HeaderPlace& other) const {
    return std::pair(headings, width) > std::pair(other.headings, other.width);
  }
};

/// The first row with two expected headings, or else the fullest with one. A row that fills under
/// half of the table's width is a title.
HeaderPlace header_by(char separator, std::string_view text, std::string_view source,
                      const IsHeading& is_heading) {
  const auto expected = [&](const std::string& cell) {
    return !cell.empty() && (!is_heading || is_heading(cell));
  };
  RowReader reader(text, separator, source);
  std::vector<Row> rows;
  std::vector<std::size_t> widths;
  while (rows.size() < top_rows) {
    std::optional<Row> row = reader.next();
    if (!row) break;
    widths.push_back(count_filled(*row));
    rows.push_back(std::move(*row));
  }
  HeaderPlace best{separator};
  if (rows.empty()) return best;
  std::ranges::sort(widths);
  const std::size_t usual_width = widths[widths.size() / 2];
  for (std::size_t r = 0; r < rows.size() && best.headings < 2; ++r) {
    const HeaderPlace place{
        separator, r, static_cast<std::size_t>(std::ranges::count_if(rows[r].cells, expected)),
        count_filled(rows[r])};
    if (place.headings > 0 && 2 * place.width >= usual_width && place.beats(best)) best = place;
  }
  return best;
}

HeaderPlace find_header(std::string_view text, std::string_view source,
                        const IsHeading& is_heading) {
  HeaderPlace best = header_by(',', text, source, is_heading);
  for (const char separator : {';', '\t'}) {
    if (!text.contains(separator)) continue;
    const HeaderPlace place = header_by(separator, text, source, is_heading);
    if (place.beats(best)) best = place;
  }
  // R's write.table parts the cells by spaces.
  if (best.width < 2) {
    const HeaderPlace place = header_by(' ', text, source, is_heading);
    const bool other_separators = text.find_first_of(cell_separators) != std::string_view::npos;
    if (place.headings >= 2 && (!other_separators || text.starts_with('"'))) best = place;
  }
  return best;
}

/// Drops the title rows, unless they hold data.
void take_header(Table& table, std::size_t index) {
  table.header = std::move(table.rows[index]);
  for (const Row& row : std::span(table.rows).first(index)) {
    const std::size_t numbers = std::ranges::count_if(row.cells, is_number);
    if (numbers > 1 && 2 * numbers > count_filled(table.header)) {
      throw table.error(row, fmt::format("a row of numbers stands above the header on line {}",
                                         table.header.line));
    }
  }
  table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(index) + 1);
}

/// R's write.table starts each row with its name or number, and gives that column no heading.
bool has_unheaded_row_names(const Table& table) {
  std::set<std::string_view> names;
  for (const Row& row : table.rows) {
    const std::string& name = row.cells[0];
    const bool may_be_value =
        is_number(name) && name.find_first_not_of("0123456789") != std::string::npos;
    if (row.cells.size() != table.header.cells.size() + 1 || row.cells.back().empty() ||
        may_be_value || name == "0" || !names.insert(name).second) {
      return false;
    }
  }
  return names.size() > 1;
}

/// Makes every row as wide as the header. A short or long row may have shifted, so it is refused.
void square_off(Table& table) {
  std::vector<std::string>& headings = table.header.cells;
  if (has_unheaded_row_names(table)) headings.emplace(headings.begin());
  while (headings.back().empty()) headings.pop_back();
  // Tables pasted one below the other repeat the header.
  std::erase_if(table.rows, [&](Row& row) {
    while (row.cells.size() > headings.size() && row.cells.back().empty()) row.cells.pop_back();
    return row.cells == headings;
  });
  for (const Row& row : table.rows) {
    if (row.cells.size() == headings.size()) continue;
    throw table.error(row, fmt::format("the row that starts with \"{:.40}\" has {}, but the header "
                                       "on line {} has {}",
                                       row.cells[0], counted(row.cells.size(), "cell"),
                                       table.header.line, headings.size()));
  }
}

}  // namespace

bool is_number(std::string_view cell) { return parse_with_either_mark(cell).has_value(); }

bool is_blank(std::string_view cell) {
  const std::string text = lower(cell);
  return text.empty() || text == "na" || text == "nan" || text == "n/a" || text == "#n/a" ||
         text == "<na>" || text == "null";
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = std::ranges::find(header.cells, simplified(name), simplified);
  if (found == header.cells.end()) return std::nullopt;
  return found - header.cells.begin();
}

std::size_t Table::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  throw error(header, fmt::format("there is no column \"{}\" among {}", name,
                                  listed_nearest(name, header.cells)));
}

double Table::number_or_missing(const Row& row, std::size_t column) const {
  const std::string& cell = row.cells[column];
  const std::optional<double> value = parse_with_either_mark(cell);
  if (!value) {
    if (is_blank(cell)) return missing;
    throw error(row, column, fmt::format("\"{:.60}\" is not a finite number", cell));
  }
  const auto ambiguous = [&](char mark) {
    return mark != decimal_mark && may_group_digits(cell, mark);
  };
  if (ambiguous(',') || ambiguous('.')) {
    throw error(row, column,
                fmt::format("\"{}\" may be a decimal or thousands; save the file with commas "
                            "between the cells, decimal points and no thousands separators",
                            cell));
  }
  return *value;
}

double Table::number(const Row& row, std::size_t column) const {
  const double value = number_or_missing(row, column);
  if (!is_missing(value)) return value;
  throw error(row, column, fmt::format("a number is needed, not \"{}\"", row.cells[column]));
}

InputError Table::error(const Row& row, std::size_t column, std::string_view message) const {
  const bool named = column < header.cells.size() && !header.cells[column].empty();
  return InputError("{}, line {}, column {}{}: {}", source, row.line, column + 1,
                    named ? fmt::format(" ({:.80})", header.cells[column]) : "", message);
}

InputError Table::error(const Row& row, std::string_view message) const {
  return InputError("{}, line {}: {}", source, row.line, message);
}

Table parse_table(std::string_view bytes, std::string source, const IsHeading& is_heading) {
  const std::string text = composed(plain_text(bytes, source));
  const HeaderPlace place = find_header(text, source, is_heading);
  Table table = table_of(text, place.separator, std::move(source));
  take_header(table, place.row);
  // With no expected heading the caller has the better message.
  if (place.headings > 0) {
    square_off(table);
  } else {
    table.rows.clear();
  }
  return table;
}

Table read_table(const std::filesystem::path& path, const IsHeading& is_heading) {
  return parse_table(read_file(path), path.string(), is_heading);
}

Table parse_grid(std::string_view bytes, std::string source) {
  const std::string text = composed(plain_text(bytes, source));
  const auto rows_split = [&](char separator) {
    RowReader reader(text, separator, source);
    std::size_t count = 0;
    for (std::size_t r = 0; r < top_rows; ++r)
      count += reader.next().value_or(Row()).cells.size() > 1;
    return count;
  };
  const char best = std::ranges::max(cell_separators, {}, rows_split);
  const char separator = 2 * rows_split(best) < rows_split(' ') ? ' ' : best;
  return table_of(text, separator, std::move(source));
}

}  // namespace sigweave::data
