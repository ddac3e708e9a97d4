#include "seldom/fit.hpp"

#include <algorithm>
#include <ranges>

#include "base/statistics.hpp"
#include "seldom/forecast.hpp"
#include "seldom/predict/out_of_bag.hpp"

namespace sigweave::seldom {
namespace {

Ensemble with_first_members(const Ensemble& ensemble) {
  Ensemble first = ensemble.without_members();
  first.members.assign_range(ensemble.members | std::views::take(summary_members));
  return first;
}

Matrix in_model_units(Matrix values, const Frame& frame) {
  for (std::size_t i = 0; i < values.flat().size(); ++i) {
    Scale scale = frame.scales[i % values.columns()];
    scale.floor = -scale.background;
    values.flat()[i] = scale.to_model(values.flat()[i]);
  }
  return values;
}

/// The mean square of one signal's readings after time zero about centre(row).
template <class Centre>
double mean_square(const Observations& observed, std::size_t s, Centre centre) {
  double sum = 0, count = 0;
  for (std::size_t row = 0; row < observed.times.size(); ++row) {
    if (observed.times[row] == 0 || observed.counts(row, s) == 0) continue;
    sum += observed.scatter(row, s) +
           observed.counts(row, s) * square(observed.means(row, s) - centre(row));
    count += observed.counts(row, s);
  }
  return sum / count;
}

/// One less an error's share of a signal's variance; missing for a constant.
double share_beyond(double squared_error, const Observations& observed, std::size_t s) {
  std::vector<double> later = observed.means.column(s);
  for (std::size_t row = 0; row < later.size(); ++row) {
    if (observed.times[row] == 0) later[row] = missing;
  }
  const double spread =
      mean_square(observed, s, [centre = mean(later)](std::size_t) { return centre; });
  return spread > 1e-12 ? std::max(1 - squared_error / spread, 0.0) : missing;
}

Fit fit_of(const Ensemble& ensemble, const data::Dataset& sound, const Matrix& estimate) {
  if (estimate.rows() == 0) return {missing};
  const Matrix states = in_model_units(estimate, ensemble.frame);
  const Observations observed = observe(sound, ensemble.frame.scales);
  Fit fit{rmse_in_data_units(sound, ensemble.frame.scales, states)};
  for (std::size_t s = 0; s < states.columns(); ++s)
    fit.explained.push_back(share_beyond(
        mean_square(observed, s, [&](std::size_t row) { return states(row, s); }), observed, s));
  return fit;
}

}  // namespace

double Fits::adequacy() const {
  // Fitting well what is nearly all noise says little, and a smooth surface fits most things.
  const double reachable = std::max(median(attainable), 0.5);
  constexpr double allowance = 0.2;
  return std::min(median(prediction.explained) / reachable,
                  median(mechanism.explained) / reachable + allowance);
}

Fits measure_fits(const Ensemble& ensemble, const Mapper& map) {
  const data::Dataset sound = sound_readings(ensemble.data, ensemble.frame);
  const Ensemble first = with_first_members(ensemble);
  const Plan plan = plan_of(ensemble.data);
  const Forecaster forecaster(first, plan, Estimate::best, map, fair);
  Fits fits{fit_of(ensemble, sound, forecaster.readings(plan.rows()).estimate),
            fit_of(ensemble, sound, forecaster.members_readings(plan.rows()).estimate)};
  const Observations observed = observe(sound, ensemble.frame.scales);
  for (std::size_t s = 0; s < ensemble.frame.signals(); ++s)
    fits.attainable.push_back(share_beyond(square(ensemble.frame.noise[s]), observed, s));
  return fits;
}

double training_rmse(const Ensemble& ensemble, const Mapper& map) {
  const Forecast raw =
      forecast(with_first_members(ensemble), plan_of(ensemble.data), Estimate::raw, map, fair);
  return fit_of(ensemble, sound_readings(ensemble.data, ensemble.frame), raw.estimate).rmse;
}

}  // namespace sigweave::seldom
