#include "data/column.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "data/cells.hpp"
#include "data/headings.hpp"
#include "data/nearest.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

class Classifier {
 public:
  Classifier(const Table& table, const SheetContext& context, std::vector<std::string>& notes)
      : table_(table), context_(context), notes_(notes), headings_(unmangled(table.header.cells)) {}

  std::vector<Column> classify() && {
    const std::map<std::size_t, std::string> rules = place_rules();
    for (std::size_t c = 0; c < headings_.size(); ++c) {
      const auto rule = rules.find(c);
      columns_.push_back(rule == rules.end() ? by_heading(c) : by_rule(c, rule->second));
      columns_.back().index = c;
    }
    mark_signals();
    const bool midas = is_midas();
    for (Column& column : columns_) {
      if (column.role != Role::unknown) continue;
      if (midas) refuse_unknown(column);
      take_likely(column);
    }
    if (!labels_.empty())
      notes_.push_back(fmt::format("Left unread, by their headings: {}.", listed(labels_)));
    keep_one_source_of_cell_lines();
    link_doses(table_, columns_);
    guess_columns(table_, context_, columns_, notes_);
    link_units(table_, columns_);
    if (context_.run) take_run_names(*context_.run);
    return std::move(columns_);
  }

 private:
  Shape shape(std::size_t c) const { return shape_of(table_, c, context_.options); }
  bool has(Role role) const { return std::ranges::contains(columns_, role, &Column::role); }

  std::optional<std::size_t> find(const std::string& name, std::string_view option) const {
    const std::vector<std::string>& headings = table_.header.cells;
    if (const auto exact = index_of(headings, name)) return exact;
    if (const auto alike = table_.find_column(name); alike && !simplified(name).empty())
      return alike;
    for (std::size_t c = 0; c < headings.size(); ++c) {
      // A number may be meant for the training data, so elsewhere it only finds a nameless column.
      if (name == std::to_string(c + 1) && (!context_.run || headings[c].empty())) return c;
    }
    if (context_.shared || context_.run) return std::nullopt;
    throw InputError("{}: {} has no column \"{}\" among {}", option, table_.source, name,
                     listed_nearest(name, headings));
  }

  std::map<std::size_t, std::string> place_rules() const {
    std::map<std::size_t, std::string> rules;
    for (const ColumnRule& rule : context_.options.columns) {
      if (const auto c = find(rule.column, "--column")) rules[*c] = rule.role;
    }
    return rules;
  }

  Column by_prefix(std::size_t c, const std::string& heading) const {
    const std::optional<Column> column = midas_column(heading);
    if (!column) {
      throw table_.error(table_.header, c,
                         fmt::format("unknown tag; the tags are CellLine, Stimuli, Inhibitors and "
                                     "Overexpression. Or say --column \"{}=ROLE\", with stimulus, "
                                     "inhibitor, cell-line or ignore",
                                     option_name(table_, c)));
    }
    // TR:Inhibitor may name each row's drug.
    const auto plain = column->role == Role::dose ? likely_column(column->name) : std::nullopt;
    const bool names =
        plain && (plain->role == Role::treatment_name || plain->role == Role::cell_line);
    return names && shape(c) == Shape::text ? *plain : *column;
  }

  Column by_heading(std::size_t c) const {
    const std::string& heading = headings_[c];
    if (!prefix_of(heading).empty()) return by_prefix(c, heading);
    const auto is_empty = [&](const Row& row) { return row.cells[c].empty(); };
    if (heading.empty() && std::ranges::all_of(table_.rows, is_empty)) return {};
    const std::optional<Column> certain = certain_column(heading);
    // A wide table may measure total "Protein".
    if (certain && (certain->role != Role::signal_name || shape(c) == Shape::text ||
                    table_.find_column("value"))) {
      return *certain;
    }
    return {Role::unknown, heading};
  }

  Column by_rule(std::size_t c, const std::string& role) const {
    if (!prefix_of(role).empty()) return by_prefix(c, role);
    std::string name = option_name(table_, c);
    if (!prefix_of(name).empty()) name = trim(name.substr(name.find(':') + 1));
    if (is_one_of(role, {"ignore", "id"})) return {Role::id, name};
    std::optional<Column> column = certain_column(role);
    if (!column) column = likely_column(role);
    if (!column) {
      throw InputError(
          "--column {}={}: the roles are signal, treatment, stimulus, inhibitor, "
          "overexpression, dose, time, cell-line, value and ignore",
          name, role);
    }
    if (column->role == Role::cell_line) return {Role::cell_line, name};
    if (column->role == Role::treatment_name) column->name = name;
    if (shape(c) == Shape::text) return *column;
    if (column->role == Role::signal_name) return {Role::value, name};
    if (column->role != Role::treatment_name) return *column;
    Column doses = dose_column(name);
    doses.tag = column->tag;
    return doses;
  }

  void mark_signals() {
    if (context_.options.first_signal.empty()) return;
    const auto first = find(context_.options.first_signal, "--first-signal");
    for (std::size_t c = first.value_or(columns_.size()); c < columns_.size(); ++c) {
      Column& column = columns_[c];
      if (c == first || (column.role == Role::unknown && shape(c) != Shape::text)) {
        column.role = Role::value;
      }
    }
  }

  /// In MIDAS, a heading without a prefix is more likely a slip than a signal or a treatment.
  bool is_midas() const {
    const auto any = [&](std::string_view prefix) {
      return std::ranges::find(headings_, prefix, prefix_of) != headings_.end();
    };
    return any("da") || (any("tr") && any("dv") && !has(Role::time));
  }

  void refuse_unknown(Column& column) const {
    if (column.index == 0 && heads_row_names(column.name)) {
      column.role = Role::id;
      return;
    }
    const std::optional<Column> likely = likely_column(column.name);
    if (likely && likely->role != Role::named_dose && fits(*likely, column.index)) return;
    throw table_.error(table_.header, column.index,
                       fmt::format("unknown column; a heading starts with TR:, DA:, DV: or ID:. Or "
                                   "say --column \"{:.80}=ROLE\", with treatment, time, signal or "
                                   "ignore",
                                   option_name(table_, column.index)));
  }

  bool fits(const Column& likely, std::size_t c) const {
    const bool text = shape(c) == Shape::text;
    switch (likely.role) {
      case Role::time:
        return !text && !has(Role::time);
      case Role::named_dose:
        return !text || has(Role::treatment_name);
      case Role::signal_name:
        return text && !has(Role::signal_name);
      case Role::id:
        return true;
      default:
        return text;
    }
  }

  void take_likely(Column& column) {
    if (column.role != Role::unknown) return;
    if (const auto& run = context_.run;
        run && (index_of(run->treatments, column.name) || index_of(run->signals, column.name))) {
      return;
    }
    std::optional<Column> likely = likely_column(column.name);
    if (!likely || !fits(*likely, column.index)) return;
    if (likely->role == Role::id && !heads_units(column.name)) labels_.push_back(column.name);
    if (likely->role == Role::time)
      notes_.push_back(fmt::format("The times are those of {}.", column.name));
    likely->index = column.index;
    column = *likely;
  }

  /// Beside flags for the lines, a full column of labels names the samples. Of two such columns,
  /// as "cell line" and "cell type", the finer one counts.
  void keep_one_source_of_cell_lines() {
    std::multimap<std::size_t, Column*> labels;
    bool flags = false;
    for (Column& column : columns_) {
      if (column.role != Role::cell_line) continue;
      std::set<std::string_view> cells;
      for (const Row& row : table_.rows) cells.insert(row.cells[column.index]);
      const auto is_flag = [](std::string_view cell) {
        return is_blank(cell) || switch_value(cell) || parse_number(cell) == 0 ||
               parse_number(cell) == 1;
      };
      if (std::ranges::all_of(cells, is_flag)) {
        flags = true;
      } else if (std::ranges::none_of(cells, is_flag)) {
        labels.emplace(cells.size(), &column);
      }
    }
    if (!flags && !labels.empty()) labels.erase(std::prev(labels.end()));
    for (const auto& [count, column] : labels) {
      column->role = Role::id;
      if (column->name.empty()) column->name = headings_[column->index];
      notes_.push_back(fmt::format("{} only labels the rows; other columns give the cell line.",
                                   headings_[column->index]));
    }
  }

  /// R writes p-ERK as p.ERK.
  void take_run_names(const RunNames& run) {
    for (Column& column : columns_) {
      if (column.role != Role::dose && column.role != Role::value) continue;
      const std::vector<std::string>& known =
          column.role == Role::dose ? run.treatments : run.signals;
      if (index_of(known, column.name)) continue;
      const auto alike = [&](const std::string& name) {
        return equal_if_mangled(name, column.name);
      };
      if (std::ranges::count_if(known, alike) != 1) continue;
      const std::string& name = *std::ranges::find_if(known, alike);
      if (!std::ranges::contains(columns_, name, &Column::name)) column.name = name;
    }
  }

  const Table& table_;
  const SheetContext& context_;
  std::vector<std::string>& notes_;
  std::vector<std::string> headings_;
  std::vector<Column> columns_;
  std::vector<std::string> labels_;
};

}  // namespace

ColumnRule parse_column_rule(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) {
    throw InputError("--column {}: write NAME=ROLE, as in Hours=time or Passage=ignore", text);
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

std::string option_name(const Table& table, std::size_t column) {
  const std::string& heading = table.header.cells[column];
  return heading.empty() ? std::to_string(column + 1) : heading;
}

std::vector<Column> classify_columns(const Table& table, const SheetContext& context,
                                     std::vector<std::string>& notes) {
  return Classifier(table, context, notes).classify();
}

}  // namespace sigweave::data
