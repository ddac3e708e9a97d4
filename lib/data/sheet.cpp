#include "data/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/statistics.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, simplified(text)) != words.end();
}

bool says_cell_line(std::string_view text) { return is_one_of(text, {"cellline", "celltype"}); }

std::optional<TreatmentKind> kind_named(std::string_view text) {
  if (is_one_of(text, {"stimuli", "stimulus", "ligand"})) return TreatmentKind::stimulus;
  if (is_one_of(text, {"inhibitors", "inhibitor", "drug"})) return TreatmentKind::inhibitor;
  if (is_one_of(text, {"overexpression"})) return TreatmentKind::overexpression;
  return std::nullopt;
}

/// "tr" for "TR:EGF"; empty unless it is one of MIDAS's four.
std::string prefix_of(std::string_view heading) {
  const std::size_t colon = heading.find(':');
  if (colon == std::string_view::npos) return "";
  const std::string prefix = lower(trim(heading.substr(0, colon)));
  return is_one_of(prefix, {"tr", "da", "dv", "id"}) ? prefix : "";
}

/// The role that a heading of a plain table names, if any. "Time (min)" is a time.
std::optional<Role> plain_role(std::string_view heading) {
  const std::string word =
      simplified(heading.substr(0, std::min(heading.find('('), heading.find('['))));
  if (is_one_of(word, {"time", "timepoint", "timemin", "timeh"})) return Role::time;
  if (is_one_of(word, {"signal", "readout", "protein", "antibody"})) return Role::signal_name;
  if (is_one_of(word, {"value"})) return Role::value;
  if (says_cell_line(word)) return Role::cell_line;
  if (kind_named(word) || is_one_of(word, {"treatment", "condition"})) return Role::treatment_name;
  if (is_one_of(word, {"dose", "concentration", "conc"})) return Role::named_dose;
  if (is_one_of(word, {"replicate", "rep", "batch", "plate", "well", "sample", "id", "type", "note",
                       "notes", "comment", "comments", "remarks", "unit", "sd", "se", "sem", "n",
                       "schedule"})) {
    return Role::id;
  }
  return std::nullopt;
}

Column treatment_column(const Table& table, std::size_t index, std::string_view text) {
  if (says_cell_line(text)) return {Role::cell_line};
  Column column{Role::dose, std::string(text)};
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    const std::string_view tag = text.substr(colon + 1);
    column.name = trim(text.substr(0, colon));
    if (says_cell_line(tag)) return {Role::cell_line, column.name};
    column.tag = kind_named(tag);
    if (!column.tag) {
      throw table.error(table.header, index,
                        fmt::format("unknown tag \"{}\"; the tags are CellLine, Stimuli, "
                                    "Inhibitors and Overexpression",
                                    tag));
    }
  }
  if (is_one_of(column.name, {"nocyto", "noinhib", "nolig"})) column.role = Role::ignored;
  return column;
}

Column classify(const Table& table, std::size_t index, bool plain) {
  const std::string& heading = table.header.cells[index];
  const std::string prefix = prefix_of(heading);
  if (!prefix.empty()) {
    const std::string name(trim(std::string_view(heading).substr(heading.find(':') + 1)));
    if (prefix == "tr") return treatment_column(table, index, name);
    return {prefix == "da" ? Role::time : prefix == "dv" ? Role::value : Role::id, name};
  }
  if (heading.empty()) {
    const auto filled = [&](const Row& row) { return !row.cells[index].empty(); };
    if (std::ranges::none_of(table.rows, filled)) return {};
    throw table.error(table.header, index, "the column has no heading; ID:name would ignore it");
  }
  if (!plain) {
    throw table.error(table.header, index,
                      fmt::format("unknown column; a heading starts with TR:, DA:, DV: or, for one "
                                  "to ignore, ID: (as in ID:{:.80})",
                                  heading));
  }
  const std::optional<Role> role = plain_role(heading);
  if (!role) return treatment_column(table, index, heading);
  return {*role, role == Role::cell_line ? "" : heading,
          kind_named(heading.substr(0, heading.find_first_of("([")))};
}

/// The treatments that a cell such as "EGF + TNFa" names.
std::vector<std::string> treatments_in(const std::string& cell) {
  if (is_blank(cell) || is_one_of(cell, {"", "0", "none", "control", "untreated", "dmso"})) {
    return {};
  }
  return split(cell, "+");
}

/// A cell-line column holds flags, or else each row's label.
bool holds_flags(const Table& table, const Column& column) {
  return std::ranges::all_of(table.rows, [&](const Row& row) {
    const std::string& cell = row.cells[column.index];
    if (!is_number(cell)) return cell.empty();
    const double flag = table.number(row, column.index);
    return flag == 0 || flag == 1;
  });
}

Table parse_samples(std::string_view bytes, const std::string& source) {
  const auto is_known = [](std::string_view cell) {
    return !prefix_of(cell).empty() || plain_role(cell).has_value();
  };
  Table table = parse_table(bytes, source, is_known);
  return std::ranges::any_of(table.header.cells, is_known) ? table : parse_table(bytes, source);
}

}  // namespace

Sheet::Sheet(std::string_view bytes, std::string source)
    : table_(parse_samples(bytes, source)), by_role_(static_cast<int>(Role::ignored) + 1) {
  classify_columns();
  check_columns();
  list_treatments();
}

void Sheet::classify_columns() {
  const std::vector<std::string>& headings = table_.header.cells;
  const auto has = [&](std::string_view prefix) {
    return std::ranges::find(headings, prefix, prefix_of) != headings.end();
  };
  const bool timed = std::ranges::find(headings, Role::time, plain_role) != headings.end();
  const bool plain = !has("da") && (timed || !has("tr"));
  for (std::size_t index = 0; index < headings.size(); ++index) {
    Column column = classify(table_, index, plain);
    column.index = index;
    by_role_[static_cast<int>(column.role)].push_back(column);
    columns_.push_back(std::move(column));
  }
}

void Sheet::check_columns() const {
  if (columns(Role::value).size() > max_signals) {
    throw InputError("{}: {} signals is over the limit of {}", table_.source,
                     columns(Role::value).size(), max_signals);
  }
  std::map<std::tuple<Role, std::string, TreatmentKind>, std::size_t> seen;
  for (const Column& column : columns_) {
    if (column.role == Role::ignored || column.role == Role::id) continue;
    if (column.name.empty() && column.role != Role::cell_line) {
      throw table_.error(table_.header, column.index, "the heading has no name");
    }
    const auto kind = column.tag.value_or(column.name.ends_with('i') ? TreatmentKind::inhibitor
                                                                     : TreatmentKind::stimulus);
    const auto [first, fresh] = seen.try_emplace({column.role, column.name, kind}, column.index);
    if (!fresh) {
      throw table_.error(table_.header, column.index,
                         fmt::format("duplicate of column {}", first->second + 1));
    }
  }
  if (const auto& doses = columns(Role::named_dose);
      !doses.empty() && (doses.size() > 1 || columns(Role::treatment_name).size() != 1)) {
    throw table_.error(table_.header, doses[0].index,
                       "it is not clear whose dose this is; give each treatment a column of doses "
                       "under its own name");
  }
  if (table_.rows.empty()) throw table_.error(table_.header, "there are no rows below the header");
  // A row of units is best named as such, before it is taken for another cell line.
  for (const Column& time : columns(Role::time))
    table_.number_or_missing(table_.rows[0], time.index);
}

void Sheet::list_treatments() {
  const auto add = [&](TreatmentHeading heading) {
    if (std::ranges::find(treatments_, heading) != treatments_.end()) return;
    treatments_.push_back(std::move(heading));
    if (treatments_.size() > max_treatments) {
      throw InputError("{}: the treatments are over the limit of {}", table_.source,
                       max_treatments);
    }
  };
  for (const Column& column : columns(Role::dose)) add({column.name, column.tag});
  Spellings spellings(table_);
  for (const Column& column : columns(Role::treatment_name)) {
    std::set<std::string_view> seen;
    for (const Row& row : table_.rows) {
      if (!seen.insert(row.cells[column.index]).second) continue;
      for (std::string& name : treatments_in(row.cells[column.index])) {
        // A column of doses may happen to be called "drug".
        if (is_number(name)) {
          throw table_.error(row, column.index,
                             "a treatment's name is needed; start a column of doses with TR:");
        }
        spellings.check(name, row, column.index);
        add({std::move(name), column.tag});
      }
    }
  }
}

std::optional<std::size_t> Sheet::find_id(std::string_view name) const {
  for (const Column& column : columns(Role::id)) {
    if (lower(name) == lower(column.name) || lower(name) == "id:" + lower(column.name)) {
      return column.index;
    }
  }
  return std::nullopt;
}

std::vector<double> Sheet::doses(const Row& row, double empty) const {
  std::vector<double> doses;
  doses.reserve(treatments_.size());
  const auto dose_in = [&](const Column& column) {
    const double dose = table_.number(row, column.index);
    if (dose >= 0) return dose;
    throw table_.error(row, column.index, fmt::format("the dose {} is negative", dose));
  };
  for (const Column& column : columns(Role::dose)) {
    doses.push_back(row.cells[column.index].empty() ? empty : dose_in(column));
  }
  const std::vector<Column>& named_dose = columns(Role::named_dose);
  doses.resize(treatments_.size(), named_dose.empty() ? 0 : empty);
  for (const Column& column : columns(Role::treatment_name)) {
    for (std::string& name : treatments_in(row.cells[column.index])) {
      const TreatmentHeading heading{std::move(name), column.tag};
      doses[std::ranges::find(treatments_, heading) - treatments_.begin()] =
          named_dose.empty() ? 1 : dose_in(named_dose[0]);
    }
  }
  return doses;
}

bool Sheet::has_times() const {
  return std::ranges::any_of(table_.rows, [&](const Row& row) {
    return std::ranges::any_of(columns(Role::time), [&](const Column& column) {
      return std::abs(table_.number_or_missing(row, column.index)) > 0;
    });
  });
}

double Sheet::time(const Row& row) const {
  if (columns(Role::time).empty()) throw table_.error(table_.header, "there is no column of times");
  double time = missing;
  for (const Column& column : columns(Role::time)) {
    const double other = table_.number_or_missing(row, column.index);
    if (is_missing(time)) time = other;
    if (!is_missing(other) && other != time) {
      throw table_.error(row, column.index,
                         fmt::format("the row needs one time, but has {} and {}", time, other));
    }
  }
  if (!is_missing(time)) return time;
  throw table_.error(row, columns(Role::time)[0].index, "the row has no time");
}

std::vector<std::string> Sheet::cell_lines() const {
  std::vector<std::string> lines(table_.rows.size());
  for (const Column& column : columns(Role::cell_line)) {
    const bool flags = holds_flags(table_, column);
    for (std::size_t r = 0; r < lines.size(); ++r) {
      const Row& row = table_.rows[r];
      const std::string& cell = row.cells[column.index];
      if (cell.empty() || (is_number(cell) && table_.number(row, column.index) == 0)) continue;
      if (!lines[r].empty()) {
        throw table_.error(row, column.index, "the row already belongs to " + lines[r]);
      }
      lines[r] = flags ? column.name : cell;
    }
  }
  const auto unnamed = std::ranges::find(lines, std::string_view());
  if (unnamed != lines.end() && distinct(lines).size() > 1) {
    throw table_.error(table_.rows[unnamed - lines.begin()], columns(Role::cell_line)[0].index,
                       "the row belongs to no cell line, although others do");
  }
  return lines;
}

void Spellings::check(const std::string& name, const Row& row, std::size_t column) {
  const auto& [first, line] = seen_.try_emplace(spelling_key(name), name, row.line).first->second;
  if (first == name) return;
  throw table_.error(row, column,
                     fmt::format("\"{}\" is spelled \"{}\" on line {}", name, first, line));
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
