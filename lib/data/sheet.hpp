#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/column.hpp"
#include "data/dose_reader.hpp"
#include "data/table.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

inline constexpr std::size_t max_signals = 5000;
/// The one sampling time of data that give none.
inline constexpr double steady_state_time = 1;

/// A table of samples with each column's role worked out: what data, design and schedule files
/// have in common. It is MIDAS, or a plain table, wide or long.
class Sheet {
 public:
  Sheet(std::string_view bytes, std::string source, const SheetContext& context = {});
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  const Table& table() const { return table_; }
  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Column>& columns(Role role) const { return by_role_[static_cast<int>(role)]; }
  /// What was assumed, a sentence each.
  const std::vector<std::string>& notes() const { return notes_; }
  /// One value a row, with a column that names its signal.
  bool is_long() const { return !columns(Role::signal_name).empty(); }
  /// The ID column of that name, with or without its prefix.
  std::optional<std::size_t> find_id(std::string_view name) const;
  /// Whether ID:type says that the row is a well without cells.
  bool is_blank_well(const Row& row) const;

  const std::vector<TreatmentHeading>& treatments() const { return doses_.treatments(); }
  /// A dose a treatment; `empty` stands for an empty cell.
  std::vector<double> doses(const Row& row, double empty = 0) const {
    return doses_.doses(row, empty);
  }
  /// Whether some row has a time other than zero. If not, the data are of a steady state.
  bool has_times() const;
  /// The time on which the row's time columns agree. One with a unit is converted to its heading's
  /// unit, or else to minutes.
  double time(const Row& row) const;
  /// The time in one of those columns, which may not be missing.
  double time(const Row& row, std::size_t column) const;
  /// The units of "times" and of "doses of NAME" as they are read, where the table gives them.
  std::map<std::string, std::string> units() const;
  /// NaN if it is missing.
  double value(const Row& row, std::size_t column) const;
  /// Each row's cell line; empty where the file names none.
  std::vector<std::string> cell_lines() const;

 private:
  double time_or_missing(const Row& row, const Column& column) const;
  void check_time_units(const Column& column);

  Table table_;
  std::vector<std::string> notes_;
  std::vector<Column> columns_;
  DoseReader doses_;
  std::vector<std::vector<Column>> by_role_;
  std::optional<std::size_t> type_column_;
  std::string unit_of_times_;
};

/// The distinct names, in order of first appearance.
std::vector<std::string> distinct(const std::vector<std::string>& names);

}  // namespace sigweave::data
