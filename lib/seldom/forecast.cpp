#include "seldom/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "seldom/calibration.hpp"
#include "seldom/network.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

constexpr std::array<double, 3> coverages{0.2, 0.6, 0.95};
/// The standard normal's quantiles at (1 + coverage) / 2.
constexpr std::array<double, 3> half_widths{0.253347, 0.841621, 1.959964};

/// Members share their data, so they differ from each other less than from the truth.
constexpr double spread_inflation = 1.5;

/// Without the top and bottom tenth. Where members fall into two camps, the median would pick one.
double trimmed_mean(std::vector<double> values) {
  const auto cut = static_cast<std::ptrdiff_t>(values.size() / 10);
  std::ranges::nth_element(values, values.begin() + cut);
  std::nth_element(values.begin() + cut, values.end() - cut, values.end());
  return mean({values.begin() + cut, values.end() - cut});
}

/// The model's share in the prediction of an untried drug; the rest is the mean of the training
/// conditions. In cross-validation the best share rises with the members' agreement on the edges.
double trust_in(const Ensemble& ensemble) {
  constexpr double no_trust = 0.1;
  constexpr double full_trust = 0.55;
  return std::clamp((edge_stability(ensemble) - no_trust) / (full_trust - no_trust), 0.0, 1.0);
}

Forecast blank_forecast(std::size_t rows, std::size_t signals) {
  Forecast blank{Matrix(rows, signals), {}};
  for (std::size_t b = 0; b < coverages.size(); ++b)
    blank.bands[b] = {coverages[b], blank.estimate, blank.estimate};
  return blank;
}

void fill_raw(Forecast& result, const Trajectories& runs) {
  for (std::size_t row = 0; row < result.estimate.rows(); ++row) {
    for (std::size_t s = 0; s < result.estimate.columns(); ++s) {
      std::vector<double> values = runs.at(row, s);
      std::ranges::sort(values);
      result.estimate(row, s) = sorted_quantile(values, 0.5);
      for (Band& band : result.bands) {
        band.lower(row, s) = sorted_quantile(values, (1 - band.coverage) / 2);
        band.upper(row, s) = sorted_quantile(values, (1 + band.coverage) / 2);
      }
    }
  }
}

/// In model units: zero for a linear signal that never was negative, and otherwise no limit.
std::vector<double> lowest_levels(const Ensemble& ensemble) {
  std::vector<double> lowest;
  for (const Scale& scale : ensemble.frame.scales)
    lowest.push_back(scale.log ? -HUGE_VAL : scale.to_model(0));
  for (const data::Experiment& experiment : ensemble.data.experiments) {
    for (const data::Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < lowest.size(); ++s) {
        if (sample.values[s] < 0) lowest[s] = -HUGE_VAL;
      }
    }
  }
  return lowest;
}

void fill_calibrated(Forecast& result, const Trajectories& runs, const Ensemble& ensemble,
                     const Plan& plan, const Matrix& fitted) {
  const Calibration residuals(ensemble, fitted);
  // What a fit of zero misses is the data: their means, smoothed.
  const Calibration plain_mean(ensemble, Matrix(fitted.rows(), fitted.columns()));
  const double trust = trust_in(ensemble);
  const std::vector<double> lowest = lowest_levels(ensemble);
  std::size_t row = 0;
  for (const Trial& trial : plan.trials) {
    const double hedge = (1 - trust) * plain_mean.untried_dose(trial);
    for (const double time : trial.times) {
      const std::vector<Calibration::Correction> corrections = residuals.at(trial, time);
      const std::vector<Calibration::Correction> means = plain_mean.at(trial, time);
      for (std::size_t s = 0; s < corrections.size(); ++s) {
        const std::vector<double> values = runs.at(row, s);
        const double centre =
            std::lerp(trimmed_mean(values) + corrections[s].offset, means[s].offset, hedge);
        const double spread = values.size() > 1 ? variance(values) : 0;
        const double sd = std::sqrt(corrections[s].variance + spread_inflation * spread);
        result.estimate(row, s) = std::max(centre, lowest[s]);
        for (std::size_t b = 0; b < result.bands.size(); ++b) {
          result.bands[b].lower(row, s) = std::max(centre - half_widths[b] * sd, lowest[s]);
          result.bands[b].upper(row, s) = std::max(centre + half_widths[b] * sd, lowest[s]);
        }
      }
      ++row;
    }
  }
}

void to_data_units(Matrix& values, const Frame& frame) {
  for (std::size_t row = 0; row < values.rows(); ++row) {
    for (std::size_t s = 0; s < values.columns(); ++s)
      values(row, s) = frame.scales[s].to_data(values(row, s));
  }
}

}  // namespace

Forecast forecast(const Ensemble& ensemble, const Plan& plan, Estimate estimate, const Mapper& map,
                  const ode::SolverOptions& solver) {
  const Trajectories runs(ensemble, plan, ensemble.members.size(), solver, map);
  const bool raw = estimate == Estimate::raw || ensemble.recipe.steps == Protocol::paper;
  const Matrix fitted =
      raw ? Matrix()
          : Trajectories(ensemble, plan_of(ensemble.data), summary_members, rough, map)
                .summary(trimmed_mean);
  if (runs.empty()) return {};

  Forecast result = blank_forecast(plan.rows(), ensemble.frame.signals());
  if (raw) {
    fill_raw(result, runs);
  } else {
    fill_calibrated(result, runs, ensemble, plan, fitted);
  }
  to_data_units(result.estimate, ensemble.frame);
  for (Band& band : result.bands) {
    to_data_units(band.lower, ensemble.frame);
    to_data_units(band.upper, ensemble.frame);
  }
  return result;
}

double training_rmse(const Ensemble& ensemble, const Mapper& map) {
  const Trajectories runs(ensemble, plan_of(ensemble.data), summary_members, {}, map);
  return runs.empty()
             ? missing
             : rmse_in_data_units(ensemble.data, ensemble.frame.scales, runs.summary(median));
}

}  // namespace sigweave::seldom
