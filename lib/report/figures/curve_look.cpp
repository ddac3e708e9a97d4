#include "report/figures/curve_look.hpp"

#include <fmt/core.h>

#include <array>

namespace sigweave::report {

const Style& look::band(std::size_t band) {
  const auto tinted = [](double strength) {
    return Style::area(colour::tint(colour::blue, strength));
  };
  static const std::array styles{tinted(0.5), tinted(0.3), tinted(0.13)};
  return styles.at(band);
}

std::string with_unit(std::string_view quantity, const std::string& unit) {
  return fmt::format("{} ({})", quantity, unit.empty() ? "data's unit" : shortened(unit, 12));
}

Axis value_axis(const Numbers& values, const data::Scale& scale, const Units& units) {
  // Zeros and negative readings have no place on a log axis.
  const bool log = scale.log && std::ranges::none_of(values, [](double y) { return y <= 0; });
  return Axis::around(
      values,
      fmt::format("{}, {} scale", units.signal.empty() ? "reading" : shortened(units.signal, 12),
                  log ? "log" : "linear"),
      log ? Axis::Warp::log : Axis::Warp::linear);
}

void draw_forecast(Plot& plot, const Numbers& xs, const seldom::Forecast& forecast,
                   const CurveOf& curve_of) {
  for (std::size_t b = forecast.bands.size(); b-- > 0;)
    plot.band(look::band(b), xs, curve_of(forecast.bands[b].lower),
              curve_of(forecast.bands[b].upper));
  plot.line(look::estimate, xs, curve_of(forecast.estimate));
}

void draw_readings(Plot& plot, const Readings& readings) {
  plot.points(look::measured, readings.xs, readings.ys);
  plot.crosses(look::discounted, readings.discounted_xs, readings.discounted_ys);
}

std::vector<Key> forecast_keys() {
  return {{look::estimate, "model"},
          {look::band(0), "20%"},
          {look::band(1), "60%"},
          {look::band(2), "95% band"}};
}

Key discounted_key() { return {look::discounted, "discounted outlier", "m10 6l6 6m0-6l-6 6"}; }

}  // namespace sigweave::report
