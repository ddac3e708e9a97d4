#include "seldom/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "seldom/predict/terms.hpp"

namespace sigweave::seldom {
namespace {

Forecast blank_forecast(std::size_t rows, std::size_t signals, std::size_t failures) {
  Forecast blank{Matrix(rows, signals), {}, failures};
  for (std::size_t b = 0; b < band_coverages.size(); ++b)
    blank.bands[b] = {band_coverages[b], blank.estimate, blank.estimate};
  return blank;
}

/// The median and the quantiles of values(row, signal), which has one a member.
template <class Values>
Forecast raw_forecast(const Trajectories& runs, std::size_t rows, std::size_t signals,
                      Values values_at) {
  if (runs.empty()) return {};
  Forecast result = blank_forecast(rows, signals, runs.failures());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t s = 0; s < signals; ++s) {
      std::vector<double> values = values_at(row, s);
      std::erase_if(values, is_missing);
      std::ranges::sort(values);
      result.estimate(row, s) = sorted_quantile(values, 0.5);
      for (Band& band : result.bands) {
        band.lower(row, s) = sorted_quantile(values, (1 - band.coverage) / 2);
        band.upper(row, s) = sorted_quantile(values, (1 + band.coverage) / 2);
      }
    }
  }
  return result;
}

struct Guess {
  double estimate, variance;
};

/// Sets each value to convert(value, its signal).
template <class Convert>
Forecast converted(Forecast result, Convert convert) {
  const auto each = [&](Matrix& values) {
    for (std::size_t i = 0; i < values.flat().size(); ++i)
      values.flat()[i] = convert(values.flat()[i], i % values.columns());
  };
  each(result.estimate);
  for (Band& band : result.bands) {
    each(band.lower);
    each(band.upper);
  }
  return result;
}

std::vector<double> differences(std::vector<double> values, const std::vector<double>& others) {
  std::ranges::transform(values, others, values.begin(), std::minus());
  return values;
}

}  // namespace

/// A plan's terms, with the weights that join them.
struct Forecaster::Blended {
  Blend blend;
  Experience experience;
  PlanTerms terms;

  Blended(const Ensemble& ensemble, const Plan& plan, const ode::SolverOptions& solver,
          const Mapper& map)
      : blend(blend_of(ensemble, map)),
        experience(ensemble),
        terms(terms_of(ensemble, experience, blend, plan, solver, map)) {}

  /// For a doubt of which the folds say nothing, so that they must not narrow it: that of untried
  /// drugs, and that which the noise leaves in a measured change.
  double kept_whole(double variance) const {
    return variance *
           std::max(square(BlendWeights().half_widths.back() / blend.weights.half_widths.back()),
                    1.0);
  }

  /// From guess(row, signal).
  template <class GuessAt>
  Forecast forecast(std::size_t rows, GuessAt guess_at) const {
    if (terms.runs.empty()) return {};
    Forecast result = blank_forecast(rows, terms.cells.columns(), terms.failures);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t s = 0; s < terms.cells.columns(); ++s) {
        const auto [estimate, variance] = guess_at(row, s);
        result.estimate(row, s) = estimate;
        for (std::size_t b = 0; b < result.bands.size(); ++b) {
          const double margin = blend.weights.half_widths[b] * std::sqrt(variance);
          result.bands[b].lower(row, s) = estimate - margin;
          result.bands[b].upper(row, s) = estimate + margin;
        }
      }
    }
    return result;
  }
};

Forecaster::Forecaster(const Ensemble& ensemble, const Plan& plan, Estimate estimate,
                       const Mapper& map, const ode::SolverOptions& solver)
    : ensemble_(ensemble) {
  if (estimate == Estimate::raw || ensemble.recipe.steps == Protocol::paper) {
    raw_ = std::make_unique<Trajectories>(ensemble, plan, ensemble.members.size(), solver, map);
  } else {
    blended_ = std::make_unique<Blended>(ensemble, plan, solver, map);
  }
}

Forecaster::~Forecaster() = default;

Forecast Forecaster::members_readings(std::size_t rows) const {
  const Trajectories& runs = raw_ ? *raw_ : blended_->terms.runs;
  const std::vector<Scale>& scales = ensemble_.frame.scales;
  return converted(raw_forecast(runs, rows, scales.size(),
                                [&](std::size_t row, std::size_t s) { return runs.at(row, s); }),
                   [&](double state, std::size_t s) { return scales[s].to_data(state); });
}

Forecast Forecaster::readings(std::size_t rows) const {
  if (raw_) return members_readings(rows);
  const Blended& blended = *blended_;
  const std::vector<Scale>& scales = ensemble_.frame.scales;
  const BlendWeights& weights = blended.blend.weights;
  const auto reading = [&](std::size_t row, std::size_t s) {
    const Terms& cell = blended.terms.cells(row, s);
    return Guess{cell.estimate(weights), cell.variance(weights) +
                                             blended.kept_whole(cell.effect_variance) +
                                             square(blended.experience.noise()[s])};
  };
  // A signal that never was negative stays so.
  std::vector<double> lowest(scales.size());
  for (std::size_t s = 0; s < scales.size(); ++s)
    lowest[s] = quantile(ensemble_.data.measured_values(s), 0) < 0 ? -HUGE_VAL : 0;
  const std::optional<double> control = defined_control(ensemble_.data);
  return converted(blended.forecast(rows, reading), [&](double state, std::size_t s) {
    // The way through the link and back would round a definition.
    return control && state == scales[s].to_model(*control)
               ? *control
               : std::max(scales[s].to_data(state), lowest[s]);
  });
}

Forecast Forecaster::changes(std::span<const std::size_t> controls) const {
  const Frame& frame = ensemble_.frame;
  const auto in_link_units = [&](double change, std::size_t s) {
    return frame.is_unread(s) ? missing : frame.scales[s].span * change;
  };
  if (raw_) {
    return converted(raw_forecast(*raw_, controls.size(), frame.signals(),
                                  [&](std::size_t row, std::size_t s) {
                                    return differences(raw_->at(row, s),
                                                       raw_->at(controls[row], s));
                                  }),
                     in_link_units);
  }
  const Blended& blended = *blended_;
  const BlendWeights& weights = blended.blend.weights;
  const auto change = [&](std::size_t row, std::size_t s) {
    const Terms &treated = blended.terms.cells(row, s),
                &control = blended.terms.cells(controls[row], s);
    // The doubts of two conditions count as independent, unless only untried drugs part them.
    const std::vector<double> gaps =
        differences(blended.terms.runs.at(row, s), blended.terms.runs.at(controls[row], s));
    const Terms gap{.innovation = treated.innovation - control.innovation,
                    .surface_variance = treated.base == control.base
                                            ? 0
                                            : treated.surface_variance + control.surface_variance,
                    .spread = trimmed_spread(gaps)};
    return Guess{
        treated.estimate(weights) - control.estimate(weights),
        std::max(gap.variance(weights), blended.kept_whole(gap.surface_variance)) +
            blended.kept_whole(std::abs(treated.effect_variance - control.effect_variance))};
  };
  return converted(blended.forecast(controls.size(), change), in_link_units);
}

}  // namespace sigweave::seldom
