#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "data/table.hpp"

namespace sigweave::data {

/// Splits plain text into rows of cells as RFC 4180 does. A stray quote is an ordinary letter.
class RowReader {
 public:
  /// `source` is the file's name, for messages.
  RowReader(std::string_view text, char separator, std::string_view source)
      : rest_(text), separator_(separator), source_(source) {}

  /// The next row that is neither empty nor a comment.
  std::optional<Row> next();
  /// Throws InputError if the last row looks like several that two stray quotes, such as ditto
  /// marks, have joined.
  void refuse_joined(const Row& row) const;

 private:
  Row take_row();
  std::string take_cell();
  std::optional<std::string> take_quoted();

  std::string_view rest_;
  char separator_;
  std::string_view source_;
  /// The last one that was read, from 1.
  std::size_t line_ = 0;
  std::size_t cells_ = 0;
  std::size_t last_width_ = 0;
  /// The separators inside the last row's cells of several lines.
  std::size_t swallowed_ = 0;
};

}  // namespace sigweave::data
