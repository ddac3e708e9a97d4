#pragma once

#include "seldom/advice/regimens.hpp"

namespace sigweave::seldom {

/// What the data add to a screen. A regimen's change, as in `forecast_changes`, is
///   known + weight * (what its untried drugs add to its tried part, in the members' mean).
struct DataScreen {
  /// Regimens x readouts, in model units: the tried part's forecast, and what the rest borrows.
  Matrix known;
  /// The same shape, as standard deviations: of the whole change for a regimen of tried drugs, and
  /// of what is borrowed for an untried single. Errors at different conditions and times are taken
  /// to go together.
  Matrix doubt;
  double weight = 1;
};

/// Every rank must call it.
DataScreen screen_with_data(const Ensemble& ensemble, const Regimens& regimens, const Mapper& map);

}  // namespace sigweave::seldom
