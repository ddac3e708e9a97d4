#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"
#include "seldom/scale.hpp"

namespace sigweave::seldom {

/// The readings with replicates pooled. A row is an experiment at one of its times, in the order
/// of `plan_of`; a column is a signal.
struct Observations {
  /// Each experiment's first row, and one past the last.
  std::vector<std::size_t> first_row;
  std::vector<double> times;
  /// NaN where nothing was read.
  Matrix means;
  Matrix counts;
  /// The replicates' sum of squares about their mean.
  Matrix scatter;

  std::size_t experiments() const { return first_row.size() - 1; }
};

/// The experiment without any treatment.
std::optional<std::size_t> control_of(const data::Dataset& data);

/// For fold changes, the 0 or 1 that every reading of the control is by definition.
std::optional<double> defined_control(const data::Dataset& data);

/// The first time after zero; infinite if there is none.
double first_time(const Observations& observed);

/// In the units that `scales` map to.
Observations observe(const data::Dataset& data, std::span<const Scale> scales);

/// Each signal's standard deviation of one reading, from its replicates. Where those are few, it is
/// the lesser of two upper bounds: the roughness of its time courses, and its scatter about a
/// smooth surface, if that is given. NaN when the data show none of these.
std::vector<double> estimate_noise(const Observations& observations,
                                   std::span<const double> about_surface);

/// Eq 10 in the data's units, for `states` in model units with the rows of `Observations`.
/// A baseline that serves several experiments counts once, as it stands once in the file.
double rmse_in_data_units(const data::Dataset& data, std::span<const Scale> scales,
                          const Matrix& states);

}  // namespace sigweave::seldom
