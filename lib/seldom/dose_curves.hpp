#pragma once

#include <cstddef>
#include <vector>

#include "seldom/forecast.hpp"

namespace sigweave::seldom {

/// One treatment's predicted effect over its doses, with all others held.
struct DoseCurve {
  std::size_t treatment = 0;
  /// A dose a treatment, with none of this one.
  std::vector<double> background;
  /// The experiments on that background, with any dose or none.
  std::vector<std::size_t> experiments;
  /// Zero, then even steps in the logarithm; and those experiments' times after zero.
  std::vector<double> doses, times;
  /// In the forecast, which has a row for each dose at each time.
  std::size_t first_row = 0;

  /// A value a dose, from a table of the forecast.
  std::vector<double> values(const Matrix& table, std::size_t time, std::size_t signal) const;
  /// The place of the time at which the highest dose moves the signal most.
  std::size_t peak_time(const Matrix& estimate, const Scale& scale, std::size_t signal) const;
};

struct DoseCurves {
  std::vector<DoseCurve> curves;
  Forecast forecast;
};

/// For the first `most` treatments that were given at several doses on one background. Each takes
/// the background with the most doses, and then the one with the fewest other drugs.
DoseCurves dose_curves(const Ensemble& ensemble, std::size_t most);

}  // namespace sigweave::seldom
