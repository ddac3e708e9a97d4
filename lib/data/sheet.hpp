#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "data/table.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

inline constexpr std::size_t max_signals = 5000;
inline constexpr std::size_t max_treatments = 2000;
/// The one sampling time of data that give none.
inline constexpr double steady_state_time = 1;

enum class Role {
  dose,            ///< TR:x
  treatment_name,  ///< "stimulus" or "inhibitor" in a plain table: its cells name treatments
  named_dose,      ///< "dose" beside such a column
  cell_line,       ///< TR:x:CellLine
  id,              ///< ID:x
  time,            ///< DA:x
  value,           ///< DV:x
  signal_name,     ///< "signal" in a long table
  ignored,         ///< a control marker such as TR:NOINHIB, or an empty column
};

struct Column {
  Role role = Role::ignored;
  /// Without prefix and tag.
  std::string name;
  std::optional<TreatmentKind> tag;
  std::size_t index = 0;
};

/// A table of samples with each column's role worked out: what data, design and schedule files
/// have in common. It is MIDAS, or a plain table.
class Sheet {
 public:
  Sheet(std::string_view bytes, std::string source);

  const Table& table() const { return table_; }
  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Column>& columns(Role role) const { return by_role_[static_cast<int>(role)]; }
  /// One value a row, with a column that names its signal.
  bool is_long() const { return !columns(Role::signal_name).empty(); }
  /// The ID column of that name, with or without its prefix.
  std::optional<std::size_t> find_id(std::string_view name) const;

  const std::vector<TreatmentHeading>& treatments() const { return treatments_; }
  /// A dose a treatment; `empty` stands for an empty cell.
  std::vector<double> doses(const Row& row, double empty = 0) const;
  /// Whether some row has a time other than zero. If not, the data are of a steady state.
  bool has_times() const;
  /// The time on which the row's time columns agree.
  double time(const Row& row) const;
  /// Each row's cell line; empty where the file names none.
  std::vector<std::string> cell_lines() const;

 private:
  void classify_columns();
  void check_columns() const;
  void list_treatments();

  Table table_;
  std::vector<Column> columns_;
  std::vector<std::vector<Column>> by_role_;
  std::vector<TreatmentHeading> treatments_;
};

/// Refuses a name typed in two ways, as "ERK" and "Erk", which would split its rows in two.
class Spellings {
 public:
  explicit Spellings(const Table& table) : table_(table) {}
  void check(const std::string& name, const Row& row, std::size_t column);

 private:
  const Table& table_;
  std::map<std::string, std::pair<std::string, std::size_t>> seen_;
};

/// The distinct names, in order of first appearance.
std::vector<std::string> distinct(const std::vector<std::string>& names);

}  // namespace sigweave::data
