#include <algorithm>
#include <map>
#include <set>

#include "data/cells.hpp"
#include "data/column.hpp"
#include "data/headings.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

bool sets_condition(const Column& column) {
  return column.role == Role::dose || column.role == Role::treatment_name ||
         column.role == Role::named_dose || column.role == Role::time ||
         column.role == Role::cell_line;
}

bool is_among(std::span<const std::string> names, const std::string& heading) {
  return std::ranges::any_of(names,
                             [&](const auto& name) { return equal_if_mangled(name, heading); });
}

class Guesser {
 public:
  Guesser(const Table& table, const SheetContext& context, std::vector<Column>& columns)
      : table_(table), context_(context), columns_(columns) {
    for (const Column& column : columns) {
      const bool open = column.role == Role::unknown;
      shapes_.push_back(open ? shape_of(table, column.index, context.options) : Shape::empty);
    }
  }

  void guess(std::vector<std::string>& notes) {
    const bool values_are_marked = marks_values();
    for (Column* column : unknown()) take_obvious(*column);
    if (context_.run) take_known(*context_.run, values_are_marked);
    if (values_are_marked || (context_.run && signals_.empty() && !has(Role::value))) {
      take_rest_as_doses();
    } else {
      part_doses_from_signals();
    }
    for (Column* column : unknown()) take_text(*column);
    require_a_condition();
    if (!signals_.empty()) {
      notes.push_back(fmt::format(
          "Read as a wide table. Signals: {}.{} --column NAME=ROLE says otherwise.",
          listed(signals_), doses_.empty() ? "" : fmt::format(" Doses: {}.", listed(doses_))));
    }
    if (!labels_.empty()) notes.push_back(fmt::format("Taken for labels: {}.", listed(labels_)));
  }

 private:
  bool has(Role role) const { return std::ranges::contains(columns_, role, &Column::role); }
  bool has_treatments() const { return has(Role::dose) || has(Role::treatment_name); }
  /// Whether the headings or the options say where all the readings are.
  bool marks_values() const {
    return std::ranges::any_of(columns_, [&](const Column& column) {
      const std::string& heading = table_.header.cells[column.index];
      return column.role == Role::value &&
             (has(Role::signal_name) || !context_.options.first_signal.empty() ||
              prefix_of(heading) == "dv" || is_one_of(heading, {"value"}));
    });
  }
  Shape shape(const Column& column) const { return shapes_[column.index]; }

  std::vector<Column*> unknown() const {
    std::vector<Column*> found;
    for (Column& column : columns_) {
      if (column.role == Role::unknown) found.push_back(&column);
    }
    return found;
  }

  std::vector<Column*> unknown_numbers() const {
    std::vector<Column*> found = unknown();
    std::erase_if(found, [&](const Column* column) { return shape(*column) == Shape::text; });
    return found;
  }

  InputError unclear(const Column& column, std::string_view doubt, std::string_view roles) const {
    return table_.error(table_.header, column.index,
                        fmt::format("it is not clear {}; say --column \"{:.80}=ROLE\", with {}",
                                    doubt, option_name(table_, column.index), roles));
  }

  void take_as_doses(Column& column) {
    const std::size_t index = column.index;
    const bool known = context_.run && index_of(context_.run->treatments, column.name);
    column = known ? Column{Role::dose, column.name} : dose_column(column.name);
    column.index = index;
    if (column.role == Role::dose) doses_.push_back(column.name);
  }

  void take_as_signal(Column& column) {
    column.role = Role::value;
    signals_.push_back(column.name);
  }

  void take_as_label(Column& column) {
    column.role = Role::id;
    labels_.push_back(column.name.empty() ? fmt::format("column {}", column.index + 1)
                                          : column.name);
  }

  /// Row names, and times with their units.
  void take_obvious(Column& column) {
    const bool row_names = column.index == 0 && heads_row_names(column.name) &&
                           (column.name != "X" || shape(column) == Shape::counter);
    if (row_names && shape(column) != Shape::text) {
      column.role = Role::id;
    } else if (column.name.empty() && !row_names) {
      throw unclear(column, "what a column without a heading holds", "ignore, or a heading");
    } else if (shape(column) == Shape::times) {
      if (has(Role::time)) throw unclear(column, "which column gives the time", "time or ignore");
      column.role = Role::time;
    }
  }

  void take_known(const RunNames& run, bool values_are_marked) {
    std::vector<Column*> signals;
    for (Column* column : unknown_numbers()) {
      const bool signal = !values_are_marked && is_among(run.signals, column->name);
      if (is_among(run.treatments, column->name) &&
          (!signal || shape(*column) != Shape::readings)) {
        take_as_doses(*column);
      } else if (signal) {
        signals.push_back(column);
      }
    }
    // A design may say ERK for ERKi, which gets its own message later.
    if (signals.size() == 1 && is_switched(*signals[0])) return;
    for (Column* column : signals) take_as_signal(*column);
  }

  /// Whether the heading is a drug's, or has a dose's unit.
  static bool hints_at_doses(const Column& column) {
    return (column.name.size() > 3 && column.name.ends_with('i')) ||
           !dose_column(column.name).unit.empty();
  }

  bool is_switched(const Column& column) const {
    return std::ranges::all_of(table_.rows, [&](const Row& row) {
      const std::string& cell = row.cells[column.index];
      return cell.empty() || switch_value(cell) || parse_number(cell) == 0 ||
             parse_number(cell) == 1;
    });
  }

  void take_rest_as_doses() {
    const auto first_value = std::ranges::find(columns_, Role::value, &Column::role);
    const std::size_t end_of_doses =
        has(Role::signal_name) ? columns_.size() : first_value - columns_.begin();
    for (Column* column : unknown_numbers()) {
      if (column->index > end_of_doses && shape(*column) == Shape::readings) {
        take_as_signal(*column);
      } else {
        take_as_doses(*column);
      }
    }
  }

  /// Where a column stands in a wide table.
  enum class Place { among_conditions, after_conditions, after_a_signal };

  /// Role::dose, Role::value, or else Role::unknown. Doses come before signals, as a rule.
  Role role_of_numbers(const Column& column, Place place) const {
    const bool late = place == Place::after_a_signal;
    switch (shape(column)) {
      case Shape::readings:
        return Role::value;
      case Shape::empty:
        return late || (place == Place::after_conditions && !hints_at_doses(column)) ? Role::value
                                                                                     : Role::dose;
      case Shape::doses: {
        // Among the signals a unit says little, since cytokines are read in pg/ml.
        const bool hinted = hints_at_doses(column) && (!late || column.name.ends_with('i'));
        return place == Place::among_conditions || is_switched(column) || hinted ? Role::dose
                                                                                 : Role::unknown;
      }
      default:
        return late ? Role::value : hints_at_doses(column) ? Role::dose : Role::unknown;
    }
  }

  void part_doses_from_signals() {
    const std::vector<Column*> numbers = unknown_numbers();
    if (has(Role::signal_name) && !has(Role::value)) return take_long_values(numbers);
    std::size_t first_signal =
        std::ranges::find(columns_, Role::value, &Column::role) - columns_.begin();
    std::size_t last_condition = 0;
    for (const Column& column : columns_) {
      if (sets_condition(column)) last_condition = column.index;
    }
    bool treatments_are_given = has(Role::treatment_name);
    for (Column* column : numbers) {
      const bool past = column->index > last_condition;
      const Place place = column->index > first_signal   ? Place::after_a_signal
                          : past && treatments_are_given ? Place::after_conditions
                                                         : Place::among_conditions;
      const Role role = role_of_numbers(*column, place);
      const bool last_chance = column == numbers.back() && !has(Role::value);
      if (role == Role::value ||
          (last_chance && (role == Role::unknown || shape(*column) != Shape::doses))) {
        take_as_signal(*column);
        first_signal = std::min(first_signal, column->index);
      } else if (role == Role::dose) {
        take_as_doses(*column);
        treatments_are_given = treatments_are_given || column->index < last_condition;
      } else if (shape(*column) == Shape::counter && column->index == 0) {
        take_as_label(*column);
      } else {
        throw unclear(*column, "whether this is a signal or a treatment's doses",
                      "signal, treatment, time or ignore; or mark where the signals start with "
                      "--first-signal");
      }
    }
  }

  /// A long table whose values go by another name, such as "MFI".
  void take_long_values(const std::vector<Column*>& numbers) {
    const auto measured = [&](const Column* column) { return shape(*column) == Shape::readings; };
    const auto count = std::ranges::count_if(numbers, measured);
    if (count > 1) {
      throw unclear(**std::ranges::find_if(numbers, measured), "which column holds the values",
                    "value, treatment or ignore");
    }
    for (Column* column : numbers) {
      if (count == 0 ? column == numbers.back() : measured(column)) {
        column->role = Role::value;
      } else {
        take_as_doses(*column);
      }
    }
  }

  bool holds_a_control(const Column& column) const {
    return std::ranges::any_of(table_.rows, [&](const Row& row) {
      const std::string& cell = row.cells[column.index];
      return cell.size() > 3 && names_no_treatment(cell);
    });
  }

  /// Whether it parts rows into groups that would otherwise be replicates.
  bool parts_replicates(const Column& column) const {
    std::map<std::vector<std::string_view>, std::set<std::string_view>> labels_by_condition;
    std::set<std::string_view> labels;
    for (const Row& row : table_.rows) {
      std::vector<std::string_view> condition;
      for (const Column& other : columns_) {
        if (sets_condition(other)) condition.emplace_back(row.cells[other.index]);
      }
      labels_by_condition[condition].insert(row.cells[column.index]);
      labels.insert(row.cells[column.index]);
    }
    std::size_t groups = 0;
    for (const auto& entry : labels_by_condition) groups += entry.second.size();
    const bool names_each_sample = has_treatments() && labels.size() == groups &&
                                   (has(Role::signal_name) || groups == table_.rows.size()) &&
                                   labels_by_condition.size() > 1;
    return groups > labels_by_condition.size() && !names_each_sample;
  }

  void take_text(Column& column) {
    if (!has_treatments() && holds_a_control(column)) {
      column.role = Role::treatment_name;
      column.name = option_name(table_, column.index);
    } else if (parts_replicates(column) || (context_.run && !has_treatments())) {
      throw unclear(column, "what this text stands for",
                    "treatment, stimulus, inhibitor, cell-line or ignore");
    } else {
      take_as_label(column);
    }
  }

  /// A wide table may keep its treatments under a heading such as "Sample".
  void require_a_condition() {
    if (signals_.empty() || has_treatments()) return;
    for (Column& column : columns_) {
      if (column.role != Role::id ||
          !is_one_of(column.name, {"sample", "samplename", "id", "type"}) ||
          !prefix_of(table_.header.cells[column.index]).empty()) {
        continue;
      }
      if (holds_a_control(column)) {
        column.role = Role::treatment_name;
        return;
      }
      if (!has(Role::time)) throw unclear(column, "which column gives the treatments", "treatment");
    }
  }

  const Table& table_;
  const SheetContext& context_;
  std::vector<Column>& columns_;
  std::vector<Shape> shapes_;
  /// What was taken for what.
  std::vector<std::string> signals_, doses_, labels_;
};

}  // namespace

void guess_columns(const Table& table, const SheetContext& context, std::vector<Column>& columns,
                   std::vector<std::string>& notes) {
  Guesser(table, context, columns).guess(notes);
}

}  // namespace sigweave::data
