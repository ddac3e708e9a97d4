#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/sheet_options.hpp"
#include "data/table.hpp"
#include "data/units.hpp"

// What the cells of a table of samples say.
namespace sigweave::data {

/// "DMSO", "none" and the like.
bool names_no_treatment(std::string_view text);
/// 1 for "+", "yes" and "TRUE"; 0 for their opposites.
std::optional<double> switch_value(std::string_view cell);

/// A treatment that a cell names, and its dose if the cell gives one.
struct Mention {
  std::string name;
  std::optional<Quantity> dose;
};
/// Those of "EGF + Selumetinib 0.1 uM". A `known` name is never taken apart.
std::vector<Mention> mentions_in(std::string_view cell, std::span<const std::string> known = {});

/// An instrument's mark on a reading, such as "OOR <", ">5000" or "*3.2".
struct RangeFlag {
  enum class Side { below, above, unknown };
  Side side = Side::unknown;
  /// Empty if it gives none.
  std::string number;
};
std::optional<RangeFlag> range_flag(std::string_view cell);

/// Whether a cell that is no number was meant as one, as "1,646.4" and "12 ± 3" are.
bool is_garbled_number(std::string_view cell);

/// Whether a name is what a spreadsheet makes of a gene such as MARCH1.
bool looks_like_date(std::string_view name);

/// A number that is part of the cell at this place, by the table's rules for decimal marks.
double number_in(const Table& table, const Row& row, std::size_t column, const std::string& part);

/// What a column's cells look like.
enum class Shape {
  empty,  ///< or all zero
  text,
  times,    ///< with units
  doses,    ///< with units, or switches, or zero and a few levels that repeat
  counter,  ///< the rows' numbers
  vague,    ///< doses, labels or readings
  readings,
};
Shape shape_of(const Table& table, std::size_t column, const SheetOptions& options);

}  // namespace sigweave::data
