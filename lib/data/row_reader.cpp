#include "data/row_reader.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

#include "data/text.hpp"

namespace sigweave::data {
namespace {

std::string tidy(std::string_view field) {
  field = trim(field);
  if (field.starts_with('\'') && looks_like_formula(field)) field.remove_prefix(1);
  std::string cell(field);
  std::ranges::replace_if(cell, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  // Text pasted from a document has no-break spaces before its units.
  for (const std::string_view blank : {"\u00A0", "\u202F"}) {
    if (cell.contains(blank)) cell = std::string(trim(boost::replace_all_copy(cell, blank, " ")));
  }
  return cell;
}

}  // namespace

std::optional<Row> RowReader::next() {
  while (!rest_.empty()) {
    Row row = take_row();
    if (separator_ == ' ') std::erase(row.cells, std::string_view());
    const bool comment = row.cells.size() == 1 && row.cells[0].starts_with('#');
    if (!comment && !std::ranges::all_of(row.cells, &std::string::empty)) return row;
  }
  return std::nullopt;
}

void RowReader::refuse_joined(const Row& row) const {
  if (swallowed_ < 2 || swallowed_ + 1 < row.cells.size()) return;
  throw InputError("{}, line {}: a quote opens here and takes in the rows up to line {}", source_,
                   row.line, line_);
}

Row RowReader::take_row() {
  Row row{.line = ++line_};
  row.cells.reserve(last_width_);
  swallowed_ = 0;
  for (bool more = true; more;) {
    if (++cells_ > max_cells) {
      throw InputError("{}: the table is over the limit of {} cells", source_, max_cells);
    }
    row.cells.push_back(take_cell());
    more = rest_.starts_with(separator_);
    if (!rest_.empty()) rest_.remove_prefix(1);
  }
  last_width_ = row.cells.size();
  return row;
}

std::string RowReader::take_cell() {
  if (rest_.starts_with('"') || rest_.starts_with(' ')) {
    if (const std::optional<std::string> field = take_quoted()) {
      const std::size_t breaks = std::ranges::count(*field, '\n');
      line_ += breaks;
      if (breaks > 0) swallowed_ += std::ranges::count(*field, separator_);
      return tidy(*field);
    }
  }
  const auto ends_field = [this](char c) { return c == separator_ || c == '\n'; };
  const std::string_view field(rest_.begin(), std::ranges::find_if(rest_, ends_field));
  rest_.remove_prefix(field.size());
  return tidy(field);
}

std::optional<std::string> RowReader::take_quoted() {
  namespace x3 = boost::spirit::x3;
  const auto end = x3::lit(separator_) | '\n' | x3::eoi;
  const auto padding = x3::omit[*(x3::lit(' ') - end)];
  const auto letter = ~x3::char_('"') | (x3::lit('"') >> x3::char_('"'));
  const auto quoted = padding >> '"' >> *letter >> '"' >> padding >> &end;
  std::string field;
  auto next = rest_.begin();
  if (!x3::parse(next, rest_.end(), quoted, field)) return std::nullopt;
  rest_.remove_prefix(next - rest_.begin());
  return field;
}

}  // namespace sigweave::data
