#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/figures/readings.hpp"
#include "report/run_facts.hpp"
#include "seldom/forecast.hpp"

// What the figures of time courses and of dose responses share.
namespace sigweave::report {

namespace look {
inline const Style estimate = Style::line(colour::blue);
inline const Style measured = Style::dots(colour::ink, 3.5);
inline const Style control = Style::dashed(colour::vermilion, 1.2);
inline const Style control_measured = Style::dots(colour::orange, 3);
inline const Style discounted = Style::line(colour::purple, 1.6);
/// Of a `Forecast`'s bands.
const Style& band(std::size_t band);
}  // namespace look

/// "time (min)", or "time (data's unit)" without a unit.
std::string with_unit(std::string_view quantity, const std::string& unit);

/// Covers the values on a signal's own scale, and says which that is.
Axis value_axis(const Numbers& values, const data::Scale& scale, const Units& units);

/// One curve from a table of a forecast.
using CurveOf = std::function<Numbers(const Matrix&)>;

void draw_forecast(Plot& plot, const Numbers& xs, const seldom::Forecast& forecast,
                   const CurveOf& curve_of);
void draw_readings(Plot& plot, const Readings& readings);

/// The keys of `draw_forecast`.
std::vector<Key> forecast_keys();
Key discounted_key();

}  // namespace sigweave::report
