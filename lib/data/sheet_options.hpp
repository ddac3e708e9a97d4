#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sigweave::data {

/// One `--column NAME=ROLE`.
struct ColumnRule {
  /// A heading, or a column's number from 1.
  std::string column;
  /// A word such as "time", "signal" or "ignore", or the heading to read instead.
  std::string role;
};
ColumnRule parse_column_rule(std::string_view text);

/// What becomes of a reading such as "OOR <" or ">5000".
enum class OutOfRange {
  refuse,
  missing,
  limit,  ///< the flag's own number, or else the signal's lowest or highest reading
};

/// What the user says of a table whose headings and cells leave a doubt.
struct SheetOptions {
  std::vector<ColumnRule> columns;
  /// In a wide table, where the signals start.
  std::string first_signal;
  OutOfRange out_of_range = OutOfRange::refuse;
  /// Further texts that stand for a missing reading.
  std::vector<std::string> missing;
};

}  // namespace sigweave::data
