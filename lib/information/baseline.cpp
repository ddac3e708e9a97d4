#include "information/baseline.hpp"

#include <algorithm>
#include <cmath>

#include "base/correlations.hpp"
#include "base/statistics.hpp"
#include "data/reshape.hpp"
#include "information/static_methods.hpp"

namespace sigweave::information {
namespace {

// A column a signal, then one for the dose of each of `stimuli`.
TimeCourses stack(const data::Dataset& data, const std::vector<std::size_t>& stimuli) {
  std::size_t rows = 0;
  for (const data::Experiment& experiment : data.experiments) rows += experiment.samples.size();
  TimeCourses courses{Matrix(rows, data.signals.size() + stimuli.size())};
  for (const data::Experiment& experiment : data.experiments) {
    for (std::size_t step = 0; step < experiment.samples.size(); ++step) {
      const std::span row = courses.samples.row(courses.step.size());
      auto next = std::ranges::copy(experiment.samples[step].values, row.begin()).out;
      for (const std::size_t t : stimuli) *next++ = experiment.doses[t];
      courses.step.push_back(step);
    }
  }
  return courses;
}

}  // namespace

data::Network baseline_network(const data::Dataset& data, const BaselineOptions& options) {
  data::Network network{.nodes = data.signals};
  std::vector<std::size_t> stimuli;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const data::Treatment& treatment = data.treatments[t];
    if (!treatment.is_stimulus()) continue;
    if (data::index_of(data.signals, treatment.name)) continue;  // its readings stand for it
    stimuli.push_back(t);
    network.nodes.push_back(treatment.name);
  }

  const Matrix samples = stack(data, stimuli).samples;
  const Matrix signs = correlations(samples);
  const auto information = [&] { return mutual_information(samples, options.binning); };
  const auto courses = [&] { return stack(data::with_replicates_averaged(data), stimuli); };
  const Matrix scores = [&] {
    // clang-format off
    switch (options.method) {
      case Method::clr:      return clr(information());
      case Method::aracne:   return aracne(information());
      case Method::mrnet:    return mrnet(information());
      case Method::mrnetb:   return mrnetb(information());
      case Method::tdaracne: return time_delay_aracne(courses(), options.lags);
      case Method::mider:    return mider(courses(), options.lags);
      default:               return Matrix(signs);
    }
    // clang-format on
  }();

  Matrix into_signals(network.nodes.size(), data.signals.size());
  for (std::size_t i = 0; i < into_signals.rows(); ++i) {
    for (std::size_t j = 0; j < into_signals.columns(); ++j)
      into_signals(i, j) = std::abs(scores(i, j));
  }
  const std::span<const double> sizes = into_signals.flat();
  network.edges.reserve(sizes.size() - std::ranges::count(sizes, 0));
  for (const std::size_t cell : highest_first(sizes)) {
    if (sizes[cell] == 0) break;
    const std::size_t i = cell / into_signals.columns(), j = cell % into_signals.columns();
    network.edges.push_back(
        {network.nodes[i], network.nodes[j], sizes[cell], (signs(i, j) > 0) - (signs(i, j) < 0)});
  }
  return network;
}

}  // namespace sigweave::information
