#include "report/figures/dose_responses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/treatments.hpp"
#include "report/draw/charts.hpp"

namespace sigweave::report {
namespace {

/// One curve at one of its times.
struct Slice {
  const seldom::DoseCurve& curve;
  std::size_t time = 0;
  /// Over dose.
  Readings readings = {};
};

Slice slice_of(const seldom::Ensemble& ensemble, const seldom::DoseCurves& doses,
               const seldom::DoseCurve& curve, std::size_t signal) {
  Slice slice{curve,
              curve.peak_time(doses.forecast.estimate, ensemble.frame.scales[signal], signal)};
  const Measured measured{ensemble.data, ensemble.frame.outliers};
  for (const std::size_t e : curve.experiments) {
    const auto take = [&](const Numbers& times, const Numbers& values, Numbers& xs, Numbers& ys) {
      for (std::size_t i = 0; i < times.size(); ++i) {
        if (times[i] != curve.times[slice.time]) continue;
        xs.push_back(ensemble.data.experiments[e].doses[curve.treatment]);
        ys.push_back(values[i]);
      }
    };
    const Readings found = measured.readings(e, signal);
    Readings& kept = slice.readings;
    take(found.xs, found.ys, kept.xs, kept.ys);
    take(found.discounted_xs, found.discounted_ys, kept.discounted_xs, kept.discounted_ys);
  }
  return slice;
}

std::string title_of(const Slice& slice, const data::Dataset& data, const Units& units) {
  const auto& background = slice.curve.background;
  const bool alone = std::ranges::max(background) == 0;
  return fmt::format(
      "{}{}, time {:g} {}", data.treatments[slice.curve.treatment].name,
      alone ? "" : " with " + data::condition_name(data.treatments, background, data),
      slice.curve.times[slice.time], units.time);
}

}  // namespace

Picture dose_responses(const seldom::Ensemble& ensemble, const seldom::DoseCurves& doses,
                       std::size_t signal, const Units& units) {
  std::vector<Slice> slices;
  Numbers extent;
  for (const seldom::DoseCurve& curve : doses.curves) {
    const Slice& slice = slices.emplace_back(slice_of(ensemble, doses, curve, signal));
    for (const Numbers& ys :
         {slice.readings.ys, curve.values(doses.forecast.bands[1].lower, slice.time, signal),
          curve.values(doses.forecast.bands[1].upper, slice.time, signal)})
      extent.append_range(ys);
  }
  Picture picture;
  picture.heading(ensemble.frame.states[signal] + " by dose", 14);
  std::vector<Key> keys = forecast_keys();
  keys.insert(keys.end(), {{look::measured, "measured"}, {look::control, "no dose, model"}});
  if (std::ranges::any_of(slices,
                          [](const Slice& one) { return !one.readings.discounted_xs.empty(); }))
    keys.push_back(discounted_key());
  picture.legend(keys);
  const Axis y = value_axis(extent, ensemble.frame.scales[signal], units);
  for (const Slice& slice : slices) {
    const Numbers given(slice.curve.doses.begin() + 1, slice.curve.doses.end());
    const Axis x =
        Axis::around(given, with_unit("dose", units.dose) + ", log scale", Axis::Warp::log);
    add_plot(
        picture, {wide_tile, 130, x, y}, title_of(slice, ensemble.data, units), [&](Plot& plot) {
          draw_forecast(plot, given, doses.forecast, [&](const Matrix& table) {
            const Numbers ys = slice.curve.values(table, slice.time, signal);
            return Numbers(ys.begin() + 1, ys.end());
          });
          plot.horizontal(look::control,
                          slice.curve.values(doses.forecast.estimate, slice.time, signal).front());
          draw_readings(plot, slice.readings);
        });
  }
  return picture;
}

}  // namespace sigweave::report
