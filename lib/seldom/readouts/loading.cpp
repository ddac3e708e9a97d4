#include "seldom/readouts/loading.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {
namespace {

/// Samples x signals, in the units of the link.
Matrix residuals_of(const data::Dataset& data, std::span<const Scale> scales,
                    const Matrix& smooth) {
  const Observations observed = observe(data, scales);
  const std::vector<bool> loaded = loaded_signals(scales);
  std::size_t samples = 0;
  for (const data::Experiment& experiment : data.experiments) samples += experiment.samples.size();
  Matrix residuals(samples, scales.size(), missing);
  for (std::size_t e = 0, i = 0; e < data.experiments.size(); ++e) {
    std::size_t row = observed.first_row[e];
    for (const data::Sample& sample : data.experiments[e].samples) {
      while (observed.times[row] != sample.time) ++row;
      for (std::size_t s = 0; s < scales.size(); ++s) {
        if (loaded[s])
          residuals(i, s) =
              scales[s].span * (scales[s].to_model(sample.values[s]) - smooth(row, s));
      }
      ++i;
    }
  }
  return residuals;
}

}  // namespace

std::vector<bool> loaded_signals(std::span<const Scale> scales) {
  const bool log = std::ranges::any_of(scales, &Scale::log);
  std::vector<bool> loaded;
  for (const Scale& scale : scales) loaded.push_back(scale.log == log && !scale.is_constant());
  return loaded;
}

std::vector<double> estimate_loadings(const data::Dataset& data, std::span<const Scale> scales,
                                      const Matrix& smooth) {
  // Fewer could all be one pathway, whose shared response is no error.
  constexpr std::ptrdiff_t enough_signals = 6;
  if (std::ranges::count(loaded_signals(scales), true) < enough_signals) return {};
  const Matrix residuals = residuals_of(data, scales, smooth);
  // The reliability of the medians is that of split halves: of the even and the odd signals.
  std::vector<double> loadings(residuals.rows()), even(loadings), odd(loadings);
  for (std::size_t i = 0; i < loadings.size(); ++i) {
    std::array<std::vector<double>, 2> halves;
    for (std::size_t s = 0; s < residuals.columns(); ++s) halves[s % 2].push_back(residuals(i, s));
    even[i] = median(halves[0]);
    odd[i] = median(halves[1]);
    loadings[i] = (even[i] + odd[i]) / 2;
  }
  const double agreement = correlation(even, odd);
  if (!(agreement * std::sqrt(loadings.size()) > 3)) return {};
  const double reliability = 2 * agreement / (1 + agreement);
  for (double& loading : loadings) loading = is_missing(loading) ? 0 : reliability * loading;
  return loadings;
}

}  // namespace sigweave::seldom
