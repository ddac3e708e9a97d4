#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace sigweave::data {

/// The most cells that a table, or the data built from it, may hold.
inline constexpr std::size_t max_cells = 20'000'000;

struct Row {
  /// In the file, from 1.
  std::size_t line = 0;
  /// Trimmed and unquoted.
  std::vector<std::string> cells;
};

/// Delimited text as people save it: commas, semicolons or tabs, quotes, any line ends, decimal
/// commas, and a title above the header. Empty rows are dropped.
struct Table {
  /// The file's name, for messages.
  std::string source;
  Row header;
  /// Each as wide as the header, if there is one.
  std::vector<Row> rows;
  /// What the mark in 1,234 or 1.234 must be for the cell to be read as a decimal. Other cells,
  /// such as 0,5, decide it; it is none where they disagree or say nothing.
  std::optional<char> decimal_mark;

  /// The column of that name, whatever its letter case and punctuation.
  std::optional<std::size_t> find_column(std::string_view name) const;
  /// The same, but its absence is an InputError.
  std::size_t column(std::string_view name) const;

  /// NaN for an empty cell, NA or NaN. Any other text that is no finite number is an InputError.
  double number_or_missing(const Row& row, std::size_t column) const;
  double number(const Row& row, std::size_t column) const;

  /// An error that starts with the file, line and column.
  InputError error(const Row& row, std::size_t column, std::string_view message) const;
  InputError error(const Row& row, std::string_view message) const;
};

/// Whether a cell is a heading that the caller expects.
using IsHeading = std::function<bool(std::string_view)>;

/// The header is the first row with two expected headings, or else with one. By default any text
/// is expected.
Table parse_table(std::string_view bytes, std::string source, const IsHeading& is_heading = {});
Table read_table(const std::filesystem::path& path, const IsHeading& is_heading = {});

/// Every row as it stands, with no header. Spaces separate the cells if nothing else does.
Table parse_grid(std::string_view bytes, std::string source);

/// Whether the cell is a number, with a decimal point or comma.
bool is_number(std::string_view cell);
/// Whether the cell is empty or says that there is no value.
bool is_blank(std::string_view cell);

/// True of =A1, and of '=A1 too, so that a guarding apostrophe can be taken off again.
bool looks_like_formula(std::string_view text);

/// Builds delimited text. Text that a spreadsheet would run as a formula gets a leading
/// apostrophe, which `parse_table` takes off again.
class TableWriter {
 public:
  explicit TableWriter(char separator = ',') : separator_(separator) {}

  /// Spares a long table the copies of growing.
  void reserve(std::size_t bytes) { text_.reserve(bytes); }

  TableWriter& cell(std::string_view text);
  /// The shortest digits that read back exactly; NaN when missing.
  TableWriter& cell(double number);
  template <class Range>
  TableWriter& cells(const Range& range) {
    for (const auto& item : range) cell(item);
    return *this;
  }
  void end_row();
  /// A whole row of texts and numbers.
  template <class... Cells>
  void row(const Cells&... items) {
    (cell(items), ...);
    end_row();
  }

  const std::string& text() const& { return text_; }
  std::string text() && { return std::move(text_); }

 private:
  TableWriter& append(std::string_view field);

  char separator_;
  bool row_started_ = false;
  std::string text_;
};

/// A tab for .tsv, otherwise a comma.
char separator_for(const std::filesystem::path& path);

}  // namespace sigweave::data
