#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "seldom/forecast.hpp"
#include "workflows/prediction_request.hpp"

// Tidy tables, with a row for each row of a request's design and each signal.

namespace sigweave::workflows {

std::string format_bands(const seldom::Ensemble& ensemble, const PredictionRequest& request,
                         const seldom::Forecast& forecast, char separator);

/// `changes` is against `controls`. A row that is its own control is left out.
std::string format_effects(const seldom::Ensemble& ensemble, const PredictionRequest& request,
                           const seldom::Controlled& controls, const seldom::Forecast& changes,
                           char separator);

}  // namespace sigweave::workflows
