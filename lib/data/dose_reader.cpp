#include "data/dose_reader.hpp"

#include <algorithm>

#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// A spreadsheet saves merged cells as the first one and then empty ones, which would pass for
/// controls. The sign is a column that has a word for the control and never repeats a name.
void refuse_merged_cells(const Table& table, std::size_t column) {
  const Row* gap = nullptr;
  bool names_control = false;
  std::string_view previous;
  for (const Row& row : table.rows) {
    const std::string& cell = row.cells[column];
    if (!cell.empty() && cell == previous) return;
    if (cell.empty() && !names_no_treatment(previous) && gap == nullptr) gap = &row;
    names_control = names_control || (!is_blank(cell) && names_no_treatment(cell));
    previous = cell;
  }
  if (gap == nullptr || !names_control) return;
  throw table.error(*gap, column,
                    "the cell is empty, as merged cells are saved; write the treatment, or "
                    "\"none\", in every row");
}

}  // namespace

template <class Take>
void DoseReader::read(const Row& row, Take take) const {
  for (const auto& [column, treatment] : own_columns_) {
    Dose dose = dose_in(row, *column, row.cells[column->index]);
    dose.treatment = treatment;
    take(dose);
  }
  for (const auto& [index, cells] : named_) {
    const Column& names = columns_[index];
    const std::vector<Named>& named = cells.at(row.cells[index]);
    std::vector<std::string> amounts;
    if (names.dose_column && !named.empty()) {
      const std::string& cell = row.cells[*names.dose_column];
      amounts = is_number(cell) ? std::vector{cell} : split(cell, "+;");
      if (amounts.size() > 1 && amounts.size() != named.size()) {
        throw table_.error(row, *names.dose_column,
                           fmt::format("there are {} doses for {}", amounts.size(),
                                       counted(named.size(), "treatment")));
      }
      amounts.resize(named.size(), amounts.empty() ? "" : std::string(amounts[0]));
    }
    for (std::size_t n = 0; n < named.size(); ++n) {
      Dose dose{.column = index};
      if (const std::optional<Quantity>& own = named[n].dose) {
        dose = dose_of(row, names, *own);
      } else if (names.dose_column) {
        dose = dose_in(row, columns_[*names.dose_column], amounts[n]);
      }
      dose.treatment = named[n].treatment;
      take(dose);
    }
  }
}

DoseReader::DoseReader(const Table& table, std::span<const Column> columns,
                       std::span<const std::string> known)
    : table_(table), columns_(columns) {
  for (const Column& column : columns) {
    if (column.role == Role::dose)
      own_columns_.emplace_back(&column, add({column.name, column.tag}));
  }
  Spellings spellings(table);
  for (const Column& column : columns) {
    if (column.role == Role::treatment_name) list_names(column, known, spellings);
  }
  check_units();
}

std::size_t DoseReader::add(TreatmentHeading heading) {
  const std::size_t place = std::ranges::find(treatments_, heading) - treatments_.begin();
  if (place == max_treatments) {
    throw InputError("{}: the treatments are over the limit of {}", table_.source, max_treatments);
  }
  if (place == treatments_.size()) treatments_.push_back(std::move(heading));
  return place;
}

void DoseReader::list_names(const Column& column, std::span<const std::string> known,
                            Spellings& spellings) {
  refuse_merged_cells(table_, column.index);
  auto& cells = named_[column.index];
  for (const Row& row : table_.rows) {
    const std::string& cell = row.cells[column.index];
    const auto [entry, fresh] = cells.try_emplace(cell);
    if (!fresh) continue;
    const std::vector<Mention> mentions = mentions_in(cell, known);
    // A column of doses may happen to be called "drug".
    const auto is_dose = [](const Mention& mention) {
      const std::optional<Quantity> dose = split_quantity(mention.name);
      return dose && (dose->unit.empty() || dose_unit(dose->unit));
    };
    if (switch_value(cell) == 1 || std::ranges::any_of(mentions, is_dose)) {
      throw table_.error(row, column.index,
                         fmt::format("a treatment's name is needed; for a column of doses, say "
                                     "--column \"{:.80}=TR:NAME\"",
                                     option_name(table_, column.index)));
    }
    for (const Mention& mention : mentions) {
      spellings.check(mention.name, row, column.index);
      entry->second.push_back({add({mention.name, column.tag}), mention.dose});
    }
  }
}

/// A treatment's doses have units of one kind, or none has. It has doses always, or never.
void DoseReader::check_units() {
  const auto described = [](const Dose& dose) -> std::string {
    if (!dose.amount) return "no dose";
    return dose.unit.empty() ? "a dose without a unit" : "a dose that converts to " + dose.unit;
  };
  struct First {
    Dose dose;
    std::size_t line = 0;
  };
  std::vector<First> firsts(treatments_.size());
  for (const Row& row : table_.rows) {
    read(row, [&](const Dose& dose) {
      const bool has_own_column = dose.treatment < own_columns_.size();
      if (dose.amount ? dose.amount == 0 : has_own_column) return;
      First& first = firsts[dose.treatment];
      if (first.line == 0) first = {dose, row.line};
      if (first.dose.unit == dose.unit &&
          first.dose.amount.has_value() == dose.amount.has_value()) {
        return;
      }
      throw table_.error(
          row, dose.column,
          fmt::format("{} has {} here, but {} on line {}", treatments_[dose.treatment].name,
                      described(dose), described(first.dose), first.line));
    });
  }
  for (const First& first : firsts) first_doses_.push_back(first.dose);
}

const std::string& DoseReader::unit_of(std::size_t treatment) const {
  const Dose& dose = first_doses_[treatment];
  return dose.unit.empty() && dose.amount ? columns_[dose.column].unit : dose.unit;
}

DoseReader::Dose DoseReader::dose_in(const Row& row, const Column& column,
                                     const std::string& text) const {
  if (text.size() == 1 && text[0] == '0') return {.amount = 0, .column = column.index};
  if (is_number(text)) return dose_of(row, column, {text});
  if (is_blank(text)) return {.column = column.index};
  if (const auto on = switch_value(text)) return {.amount = on, .column = column.index};
  if (const auto quantity = split_quantity(text); quantity && dose_unit(quantity->unit)) {
    return dose_of(row, column, *quantity);
  }
  throw table_.error(row, column.index,
                     fmt::format("\"{:.60}\" is not a dose, such as 0, 2.5 or 10 nM", text));
}

DoseReader::Dose DoseReader::dose_of(const Row& row, const Column& column,
                                     const Quantity& quantity) const {
  const double amount = number_in(table_, row, column.index, quantity.number);
  if (amount < 0) {
    throw table_.error(row, column.index, fmt::format("the dose {} is negative", amount));
  }
  const std::string& written =
      quantity.unit.empty() && column.unit_column ? row.cells[*column.unit_column] : quantity.unit;
  if (written.empty() || is_blank(written)) return {.amount = amount, .column = column.index};
  const Unit unit = dose_unit(written).value_or(Unit{written});
  // A dose in the heading's unit is like the bare numbers beside it.
  if (const std::optional<Unit> wanted = dose_unit(column.unit);
      wanted && wanted->base == unit.base) {
    return {.amount = converted(amount, unit, *wanted), .column = column.index};
  }
  return {.amount = converted(amount, unit, {}), .unit = unit.base, .column = column.index};
}

std::vector<double> DoseReader::doses(const Row& row, double empty) const {
  const bool any_dose_column = std::ranges::any_of(
      named_, [&](const auto& entry) { return columns_[entry.first].dose_column.has_value(); });
  std::vector<double> doses(own_columns_.size(), empty);
  doses.resize(treatments_.size(), any_dose_column ? empty : 0);
  read(row, [&](const Dose& dose) {
    double& slot = doses[dose.treatment];
    if (dose.amount) {
      slot = *dose.amount;
    } else if (columns_[dose.column].role != Role::dose && !(slot > 0)) {
      slot = 1;  // named, without a dose
    }
  });
  return doses;
}

void DoseReader::add_notes(std::vector<std::string>& notes) const {
  std::map<std::string, std::vector<std::string>> by_unit;
  for (const Dose& dose : first_doses_) {
    if (!dose.unit.empty()) by_unit[dose.unit].push_back(treatments_[dose.treatment].name);
  }
  for (const auto& [unit, names] : by_unit) {
    notes.push_back(fmt::format("Doses are in {} for {}.", unit, listed(names)));
  }
  std::vector<std::string> with_gaps;
  for (const auto& own : own_columns_) {
    const auto says_missing = [&](const Row& row) {
      const std::string& cell = row.cells[own.first->index];
      return cell.size() > 1 && is_blank(cell);
    };
    if (std::ranges::any_of(table_.rows, says_missing)) with_gaps.push_back(own.first->name);
  }
  if (!with_gaps.empty()) {
    notes.push_back(
        fmt::format("A dose of NA is read as an empty cell, for {}.", listed(with_gaps)));
  }
}

}  // namespace sigweave::data
