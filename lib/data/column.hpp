#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/sheet_options.hpp"
#include "data/table.hpp"

namespace sigweave::data {

enum class Role {
  dose,            ///< TR:x
  treatment_name,  ///< "stimulus" or "inhibitor" in a plain table: its cells name treatments
  named_dose,      ///< "dose" beside such a column
  cell_line,       ///< TR:x:CellLine
  id,              ///< ID:x
  time,            ///< DA:x
  value,           ///< DV:x, or a signal of a wide table
  signal_name,     ///< "signal" in a long table
  unknown,         ///< not yet worked out
  ignored,         ///< a control marker such as TR:NOINHIB, or an empty column
};

struct Column {
  Role role = Role::ignored;
  /// Without prefix and tag.
  std::string name;
  std::optional<TreatmentKind> tag;
  std::size_t index = 0;
  /// As the heading gives it: the "h" of "Time (h)".
  std::string unit;
  /// The column that gives each cell's unit.
  std::optional<std::size_t> unit_column;
  /// For a column of treatments' names, the one with their doses.
  std::optional<std::size_t> dose_column;
};

/// A run's names, against which a design, test set or schedule is read.
struct RunNames {
  std::vector<std::string> treatments;
  std::vector<std::string> signals;
};

/// What is known of a table before it is read.
struct SheetContext {
  SheetOptions options;
  /// Whether the options also serve another file, so that this one may lack a column they name.
  bool shared = false;
  /// None for training data.
  std::optional<RunNames> run;
};

/// Each column's role: by the user's rules, or else its heading, or else its cells. What was
/// assumed is added to `notes`, and a doubt is an InputError that names the option to settle it.
std::vector<Column> classify_columns(const Table& table, const SheetContext& context,
                                     std::vector<std::string>& notes);

// The later steps of `classify_columns`.

/// Gives the unknown columns of a plain table their roles, by their cells.
void guess_columns(const Table& table, const SheetContext& context, std::vector<Column>& columns,
                   std::vector<std::string>& notes);
/// Finds the column that each column of doses or units belongs to.
void link_doses(const Table& table, std::vector<Column>& columns);
void link_units(const Table& table, std::vector<Column>& columns);

/// The column's heading, or its number if it has none: what `--column` calls it.
std::string option_name(const Table& table, std::size_t column);

}  // namespace sigweave::data
