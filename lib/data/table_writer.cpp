#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/statistics.hpp"
#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::data {

bool looks_like_formula(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  return !text.empty() && (text[0] == '=' || text[0] == '+' || text[0] == '-' || text[0] == '@');
}

TableWriter& TableWriter::cell(std::string_view text) {
  const bool guard = looks_like_formula(text) && !parse_number(text);
  // A spreadsheet splits at its own locale's separator, so any of them calls for quotes. So does
  // the mark of a comment.
  const bool quote =
      text.starts_with('#') || std::ranges::any_of(text, [](char c) {
        return c == '\t' || c == ';' || c == ',' || c == '"' || c == '\r' || c == '\n';
      });
  if (!guard && !quote) return append(text);
  std::string field = guard ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return append(quote ? '"' + field + '"' : field);
}

TableWriter& TableWriter::cell(double number) {
  if (is_missing(number)) return append("NaN");
  if (number == 0 || number == 1) return append(number == 0 ? "0" : "1");  // most doses and signs
  std::array<char, 32> digits;
  return append({digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number)});
}

TableWriter& TableWriter::append(std::string_view field) {
  if (std::exchange(row_started_, true)) text_ += separator_;
  text_ += field;
  return *this;
}

void TableWriter::end_row() {
  text_ += '\n';
  row_started_ = false;
}

char separator_for(const std::filesystem::path& path) {
  return extension_of(path) == ".tsv" ? '\t' : ',';
}

}  // namespace sigweave::data
