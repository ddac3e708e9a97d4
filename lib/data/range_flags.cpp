#include "data/range_flags.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "data/cells.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// One signal's lowest and highest readings as they are written, and the cells that wait for them.
struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  std::string low_text, high_text;
  std::vector<std::string*> below, above;

  void add(double value, const std::string& text) {
    if (value < low) low_text = text;
    if (value > high) high_text = text;
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

}  // namespace

void replace_flags(Table& table, std::span<const Column> columns, const SheetOptions& options,
                   std::vector<std::string>& notes) {
  if (options.out_of_range == OutOfRange::refuse && options.missing.empty()) return;
  const bool to_limit = options.out_of_range == OutOfRange::limit;
  const auto names = std::ranges::find(columns, Role::signal_name, &Column::role);
  std::map<std::string, Range> ranges;
  std::size_t dropped = 0, limited = 0;
  for (const Column& column : columns) {
    if (column.role != Role::value) continue;
    for (Row& row : table.rows) {
      std::string& cell = row.cells[column.index];
      const bool declared = index_of(options.missing, cell).has_value();
      Range& range = ranges[names == columns.end() ? column.name : row.cells[names->index]];
      if (!declared && is_number(cell)) {
        range.add(table.number(row, column.index), cell);
        continue;
      }
      const std::optional<RangeFlag> flag = range_flag(cell);
      if (!declared && (!flag || options.out_of_range == OutOfRange::refuse)) continue;
      const RangeFlag kept = to_limit && !declared ? flag.value_or(RangeFlag()) : RangeFlag();
      cell = kept.number;
      if (kept.side == RangeFlag::Side::below) range.below.push_back(&cell);
      if (kept.side == RangeFlag::Side::above) range.above.push_back(&cell);
      ++(cell.empty() && kept.side == RangeFlag::Side::unknown ? dropped : limited);
    }
  }
  for (const auto& [signal, range] : ranges) {
    for (std::string* cell : range.below) *cell = range.low_text;
    for (std::string* cell : range.above) *cell = range.high_text;
  }
  if (dropped > 0)
    notes.push_back(fmt::format("Read as missing: {}.", counted(dropped, "flagged value")));
  if (limited > 0) {
    notes.push_back(
        fmt::format("Set to the limit of the range: {}.", counted(limited, "flagged value")));
  }
}

}  // namespace sigweave::data
