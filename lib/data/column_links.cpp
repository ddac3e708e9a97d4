#include <algorithm>
#include <map>

#include "data/cells.hpp"
#include "data/column.hpp"
#include "data/headings.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

std::vector<Column*> with_role(std::vector<Column>& columns, Role role) {
  std::vector<Column*> found;
  for (Column& column : columns) {
    if (column.role == role) found.push_back(&column);
  }
  return found;
}

template <class Predicate>
Column* only(const std::vector<Column*>& columns, Predicate holds) {
  return std::ranges::count_if(columns, holds) == 1 ? *std::ranges::find_if(columns, holds)
                                                    : nullptr;
}

/// "Drug 2 dose" and "Dose 2" both belong to "Drug 2".
Column* of_same_subject(const std::vector<Column*>& owners, const Column& column) {
  const std::string subject = subject_of(column.name);
  if (subject.empty()) return nullptr;
  return only(owners,
              [&](const Column* owner) { return subject_of(owner->name).ends_with(subject); });
}

/// Whether the doses are above zero in just the rows that name a treatment, and some name none.
bool go_together(const Table& table, const Column& names, const Column& doses) {
  bool some_untreated = false;
  for (const Row& row : table.rows) {
    const std::optional<Quantity> dose = split_quantity(row.cells[doses.index]);
    const bool dosed = dose && parse_number(dose->number) != 0;
    if (dosed == mentions_in(row.cells[names.index]).empty()) return false;
    some_untreated = some_untreated || !dosed;
  }
  return some_untreated;
}

Column* owner_of_doses(const Table& table, const std::vector<Column*>& names, const Column& doses,
                       std::size_t dose_columns) {
  if (Column* owner = of_same_subject(names, doses)) return owner;
  if (names.size() == 1 && dose_columns == 1) return names[0];
  if (dose_columns > 1) {
    return only(names, [&](const Column* name) { return name->index + 1 == doses.index; });
  }
  return only(names, [&](const Column* name) { return go_together(table, *name, doses); });
}

/// "EGF dose" names its own treatment, where "dose", "Dose 2" and "drug dose" do not.
bool names_own_treatment(const Column& doses) {
  const std::string subject = subject_of(doses.name);
  return subject.size() > 1 && !likely_column(subject) &&
         !is_one_of(subject, {"final", "um", "nm", "ngml"});
}

/// A signal has one unit, or its values cannot be compared.
void require_one_unit(const Table& table, const Column& units,
                      const std::vector<Column*>& signals) {
  std::map<std::string_view, const Row*> first_rows;
  for (const Row& row : table.rows) {
    const std::string& unit = row.cells[units.index];
    if (is_blank(unit)) continue;
    const std::string_view signal =
        signals.empty() ? std::string_view() : row.cells[signals[0]->index];
    const Row& first = *first_rows.try_emplace(signal, &row).first->second;
    if (spelling_key(first.cells[units.index]) == spelling_key(unit)) continue;
    throw table.error(row, units.index,
                      fmt::format("the unit is {}, but {} on line {}. Values are not converted; "
                                  "units of doses or times stand right after their column",
                                  unit, first.cells[units.index], first.line));
  }
}

Column* owner_of_units(const Table& table, std::vector<Column>& columns, const Column& units) {
  const auto any_cell = [&](auto is_unit) {
    return std::ranges::any_of(
        table.rows, [&](const Row& row) { return is_unit(row.cells[units.index]).has_value(); });
  };
  if (any_cell(time_unit) && !any_cell(dose_unit)) {
    return only(with_role(columns, Role::time), [](const Column*) { return true; });
  }
  const std::vector<Column*> named = with_role(columns, Role::named_dose);
  std::vector<Column*> doses = with_role(columns, Role::dose);
  doses.append_range(named);
  if (Column* owner = of_same_subject(doses, units)) return owner;
  if (Column* owner = only(doses, [&](const Column* c) { return c->index + 1 == units.index; })) {
    return owner;
  }
  const bool follows_values = units.index > 0 && columns[units.index - 1].role == Role::value;
  const bool says_dose =
      simplified(units.name).starts_with("dose") || simplified(units.name).starts_with("conc");
  return named.size() == 1 && (says_dose || (!follows_values && any_cell(dose_unit))) ? named[0]
                                                                                      : nullptr;
}

}  // namespace

void link_doses(const Table& table, std::vector<Column>& columns) {
  const std::vector<Column*> names = with_role(columns, Role::treatment_name);
  for (Column* doses : with_role(columns, Role::named_dose)) {
    // Its cells decide, since "IL-6 concentration" may be a readout.
    if (names_own_treatment(*doses) && of_same_subject(names, *doses) == nullptr) {
      doses->role = Role::unknown;
    }
  }
  const std::vector<Column*> all_doses = with_role(columns, Role::named_dose);
  for (const Column* doses : all_doses) {
    Column* owner = owner_of_doses(table, names, *doses, all_doses.size());
    if (owner == nullptr || owner->dose_column) {
      const std::string role = names.empty() ? "TR:TREATMENT" : names.back()->name + " dose";
      throw table.error(table.header, doses->index,
                        fmt::format("it is not clear whose dose this is; say so, as in --column "
                                    "\"{:.80}={:.80}\"",
                                    option_name(table, doses->index), role));
    }
    owner->dose_column = doses->index;
  }
}

void link_units(const Table& table, std::vector<Column>& columns) {
  for (const Column* units : with_role(columns, Role::id)) {
    if (!heads_units(units->name) || !prefix_of(table.header.cells[units->index]).empty()) continue;
    Column* owner = owner_of_units(table, columns, *units);
    if (owner != nullptr && !owner->unit_column) {
      owner->unit_column = units->index;
    } else {
      require_one_unit(table, *units, with_role(columns, Role::signal_name));
    }
  }
}

}  // namespace sigweave::data
