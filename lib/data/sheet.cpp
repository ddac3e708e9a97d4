#include "data/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "base/statistics.hpp"
#include "data/headings.hpp"
#include "data/range_flags.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

Table parse_samples(std::string_view bytes, std::string source) {
  Table table = parse_table(bytes, source, is_sample_heading);
  if (std::ranges::any_of(table.header.cells, is_sample_heading)) return table;
  return parse_table(bytes, std::move(source),
                     [](std::string_view cell) { return !is_number(cell) && !is_blank(cell); });
}

void refuse_duplicates(const Table& table, std::span<const Column> columns) {
  std::map<std::tuple<Role, std::string, TreatmentKind>, std::size_t> seen;
  for (const Column& column : columns) {
    if (column.role == Role::ignored || column.role == Role::id || column.role == Role::named_dose)
      continue;
    if (column.name.empty() && column.role != Role::cell_line) {
      throw table.error(table.header, column.index, "the heading has no name");
    }
    const auto kind = column.tag.value_or(column.name.ends_with('i') ? TreatmentKind::inhibitor
                                                                     : TreatmentKind::stimulus);
    const auto [first, fresh] = seen.try_emplace({column.role, column.name, kind}, column.index);
    if (fresh) continue;
    throw table.error(table.header, column.index,
                      fmt::format("duplicate of column {}{}", first->second + 1,
                                  looks_like_date(column.name)
                                      ? "; a spreadsheet may have made two genes' names this date"
                                      : ""));
  }
}

std::vector<Column> checked_columns(const Table& table, const SheetContext& context,
                                    std::vector<std::string>& notes) {
  std::vector<Column> columns = classify_columns(table, context, notes);
  if (const std::size_t signals = std::ranges::count(columns, Role::value, &Column::role);
      signals > max_signals) {
    throw InputError("{}: {} signals is over the limit of {}", table.source, signals, max_signals);
  }
  refuse_duplicates(table, columns);
  if (table.rows.empty()) throw table.error(table.header, "there are no rows below the header");
  const Row& last = table.rows.back();
  if (columns[0].role != Role::id && columns[0].role != Role::signal_name &&
      is_one_of(last.cells[0], {"total", "sum", "mean", "average"})) {
    throw table.error(last, fmt::format("the row \"{}\" is no sample; remove it", last.cells[0]));
  }
  return columns;
}

/// The row's time in this column as it is written, with the unit from its cell or a column of
/// units.
Quantity written_time(const Row& row, const Column& column) {
  const std::string& cell = row.cells[column.index];
  if (!is_number(cell)) return split_quantity(cell).value_or(Quantity{cell});
  const bool has_unit = column.unit_column && !is_blank(row.cells[*column.unit_column]);
  return {cell, has_unit ? row.cells[*column.unit_column] : ""};
}

/// 0 or 1; none for a label.
std::optional<double> flag_in(const Table& table, const Row& row, std::size_t column) {
  const std::string& cell = row.cells[column];
  if (!is_number(cell)) return is_blank(cell) ? 0 : switch_value(cell);
  const double flag = table.number(row, column);
  return flag == 0 || flag == 1 ? std::optional(flag) : std::nullopt;
}

}  // namespace

Sheet::Sheet(std::string_view bytes, std::string source, const SheetContext& context)
    : table_(parse_samples(bytes, std::move(source))),
      columns_(checked_columns(table_, context, notes_)),
      doses_(table_, columns_, context.run.value_or(RunNames()).treatments),
      by_role_(static_cast<int>(Role::ignored) + 1) {
  for (const Column& column : columns_) by_role_[static_cast<int>(column.role)].push_back(column);
  type_column_ = find_id("type");
  replace_flags(table_, columns_, context.options, notes_);
  doses_.add_notes(notes_);
  for (const Column& column : columns(Role::time)) check_time_units(column);
}

void Sheet::check_time_units(const Column& column) {
  // A row of units is best named as such, before it is taken for another cell line.
  time_or_missing(table_.rows[0], column);
  const auto has_unit = [&](const Row& row) {
    if (!column.unit_column && is_number(row.cells[column.index])) return false;
    return time_unit(written_time(row, column).unit).has_value();
  };
  const auto first = std::ranges::find_if(table_.rows, has_unit);
  if (time_unit(column.unit)) unit_of_times_ = column.unit;
  if (first == table_.rows.end() || time_unit(column.unit)) return;
  unit_of_times_ = "min";
  for (const Row& row : table_.rows) {
    if (has_unit(row) || !(std::abs(time_or_missing(row, column)) > 0)) continue;
    throw table_.error(row, column.index,
                       fmt::format("the time has no unit, but that on line {} has", first->line));
  }
  const std::string note = "Times are in minutes.";
  if (!index_of(notes_, note)) notes_.push_back(note);
}

std::map<std::string, std::string> Sheet::units() const {
  std::map<std::string, std::string> units;
  if (!unit_of_times_.empty()) units["times"] = unit_of_times_;
  for (std::size_t t = 0; t < treatments().size(); ++t) {
    const std::string& unit = doses_.unit_of(t);
    if (dose_unit(unit)) units["doses of " + treatments()[t].name] = unit;
  }
  return units;
}

std::optional<std::size_t> Sheet::find_id(std::string_view name) const {
  for (const Column& column : columns(Role::id)) {
    if (lower(name) == lower(column.name) || lower(name) == "id:" + lower(column.name)) {
      return column.index;
    }
  }
  return std::nullopt;
}

bool Sheet::is_blank_well(const Row& row) const {
  return type_column_ && lower(row.cells[*type_column_]) == "blank";
}

double Sheet::time_or_missing(const Row& row, const Column& column) const {
  if (!column.unit_column && is_number(row.cells[column.index]))
    return table_.number(row, column.index);
  const Quantity time = written_time(row, column);
  if (time.unit.empty()) return table_.number_or_missing(row, column.index);
  const std::optional<Unit> unit = time_unit(time.unit);
  if (!unit) {
    throw table_.error(
        row, column.index,
        fmt::format("\"{:.40} {:.40}\" is not a time in s, min, h or d", time.number, time.unit));
  }
  return converted(number_in(table_, row, column.index, time.number), *unit,
                   time_unit(column.unit).value_or(Unit()));
}

bool Sheet::has_times() const {
  return std::ranges::any_of(table_.rows, [&](const Row& row) {
    return std::ranges::any_of(columns(Role::time), [&](const Column& column) {
      return std::abs(time_or_missing(row, column)) > 0;
    });
  });
}

double Sheet::time(const Row& row) const {
  if (columns(Role::time).empty()) throw table_.error(table_.header, "there is no column of times");
  double time = missing;
  for (const Column& column : columns(Role::time)) {
    const double other = time_or_missing(row, column);
    if (is_missing(time)) time = other;
    if (!is_missing(other) && other != time) {
      throw table_.error(row, column.index,
                         fmt::format("the row needs one time, but has {} and {}", time, other));
    }
  }
  if (!is_missing(time)) return time;
  throw table_.error(row, columns(Role::time)[0].index, "the row has no time");
}

double Sheet::time(const Row& row, std::size_t column) const {
  const double time = time_or_missing(row, columns_[column]);
  if (is_missing(time)) throw table_.error(row, column, "the value has no time");
  return time;
}

double Sheet::value(const Row& row, std::size_t column) const {
  try {
    return table_.number_or_missing(row, column);
  } catch (const InputError& error) {
    const std::string& cell = row.cells[column];
    if (is_number(cell)) throw;
    if (is_garbled_number(cell)) {
      throw InputError("{}; write it plainly, without thousands separators or other signs",
                       error.what());
    }
    if (!range_flag(cell)) {
      throw InputError("{}; if it marks a missing value, give it to --missing", error.what());
    }
    throw table_.error(row, column,
                       fmt::format("\"{:.60}\" marks a reading outside the instrument's range; say "
                                   "--out-of-range missing, or --out-of-range limit",
                                   cell));
  }
}

std::vector<std::string> Sheet::cell_lines() const {
  std::vector<std::string> lines(table_.rows.size());
  for (const Column& column : columns(Role::cell_line)) {
    // The column holds flags, or else each row's label.
    const bool flags = std::ranges::all_of(table_.rows, [&](const Row& row) {
      return flag_in(table_, row, column.index).has_value();
    });
    for (std::size_t r = 0; r < lines.size(); ++r) {
      const Row& row = table_.rows[r];
      if (flag_in(table_, row, column.index) == 0) continue;
      if (!lines[r].empty()) {
        throw table_.error(row, column.index, "the row already belongs to " + lines[r]);
      }
      lines[r] = flags ? column.name : row.cells[column.index];
    }
  }
  const auto unnamed = std::ranges::find(lines, std::string_view());
  if (unnamed != lines.end() && distinct(lines).size() > 1) {
    throw table_.error(table_.rows[unnamed - lines.begin()], columns(Role::cell_line)[0].index,
                       "the row belongs to no cell line, although others do");
  }
  return lines;
}

std::vector<std::string> distinct(const std::vector<std::string>& names) {
  std::set<std::string_view> seen;
  std::vector<std::string> result;
  for (const std::string& name : names) {
    if (seen.insert(name).second) result.push_back(name);
  }
  return result;
}

}  // namespace sigweave::data
