#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "data/cells.hpp"
#include "data/column.hpp"
#include "data/spellings.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

inline constexpr std::size_t max_treatments = 2000;

/// The treatments of a table, from its columns of doses and of names, and each row's doses. A dose
/// with a unit is converted to its heading's unit, or else to µM or ng/ml.
class DoseReader {
 public:
  /// The table and the columns outlive it. `known` names are never taken apart.
  DoseReader(const Table& table, std::span<const Column> columns,
             std::span<const std::string> known);

  const std::vector<TreatmentHeading>& treatments() const { return treatments_; }
  /// A dose a treatment; `empty` stands for an empty cell.
  std::vector<double> doses(const Row& row, double empty) const;
  /// The unit of a treatment's doses; empty if the table gives none.
  const std::string& unit_of(std::size_t treatment) const;
  /// Says which units the doses are in, and what NA was taken for.
  void add_notes(std::vector<std::string>& notes) const;

 private:
  struct Dose {
    std::size_t treatment = 0;
    /// None where the cell is empty.
    std::optional<double> amount;
    /// Empty where the cell gives none.
    std::string unit;
    std::size_t column = 0;
  };
  struct Named {
    std::size_t treatment = 0;
    std::optional<Quantity> dose;
  };

  std::size_t add(TreatmentHeading heading);
  void list_names(const Column& column, std::span<const std::string> known, Spellings& spellings);
  void check_units();
  /// Calls `take` with each dose that the row gives or leaves empty.
  template <class Take>
  void read(const Row& row, Take take) const;
  Dose dose_in(const Row& row, const Column& column, const std::string& text) const;
  Dose dose_of(const Row& row, const Column& column, const Quantity& quantity) const;

  const Table& table_;
  std::span<const Column> columns_;
  std::vector<TreatmentHeading> treatments_;
  /// Each column of doses, and its treatment.
  std::vector<std::pair<const Column*, std::size_t>> own_columns_;
  /// For each column of names, what each distinct cell says.
  std::map<std::size_t, std::unordered_map<std::string, std::vector<Named>>> named_;
  /// Each treatment's first dose above zero, whose unit the others have.
  std::vector<Dose> first_doses_;
};

}  // namespace sigweave::data
