#pragma once

#include <string>
#include <vector>

#include "seldom/forecast.hpp"
#include "workflows/prediction_request.hpp"

namespace sigweave::workflows {

/// One cell line's rows of a design.
struct LinePrediction {
  seldom::Ensemble ensemble;
  PredictionRequest request;
  seldom::Forecast forecast;
  seldom::Controlled controls;
  /// Against `controls`.
  seldom::Forecast changes;
};

struct Prediction {
  data::Design design;
  std::vector<LinePrediction> lines;
};

/// As MIDAS.
std::string format_estimates(const Prediction& prediction, char separator);

/// Tidy tables, with a row for each row of the design and each signal. The effects leave out a row
/// that is its own control.
std::string format_bands(const Prediction& prediction, char separator);
std::string format_effects(const Prediction& prediction, char separator);

}  // namespace sigweave::workflows
