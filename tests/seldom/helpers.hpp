#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "seldom/forecast.hpp"
#include "seldom/network.hpp"
#include "seldom/training.hpp"

namespace sigweave::testing {

inline seldom::Ensemble train(const data::Dataset& data, const seldom::Settings& settings = {},
                              std::size_t members = 10) {
  return train_ensemble(seldom::Training(data, settings), members);
}

/// One with a score of 0 if the network lacks it.
inline data::Edge edge_of(const data::Network& network, const std::string& source,
                          const std::string& target) {
  const auto found = std::ranges::find_if(network.edges, [&](const data::Edge& edge) {
    return edge.source == source && edge.target == target;
  });
  return found != network.edges.end() ? *found : data::Edge{source, target, 0, 0, 0};
}

inline data::Dataset transformed(data::Dataset data,
                                 const std::function<double(double)>& function) {
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples)
      std::ranges::transform(sample.values, sample.values.begin(), function);
  }
  return data;
}

/// Against the means of the test set's replicates.
inline double log2_error(const seldom::Ensemble& ensemble, const data::Dataset& test) {
  seldom::Plan plan = seldom::plan_of(test);
  // A plan has the training treatments first.
  for (std::size_t t = 0; t < ensemble.data.treatments.size(); ++t) {
    if (t < plan.treatments.size() && plan.treatments[t] == ensemble.data.treatments[t]) continue;
    plan.treatments.insert(plan.treatments.begin() + t, ensemble.data.treatments[t]);
    for (seldom::Trial& trial : plan.trials)
      trial.schedule[0].doses.insert(trial.schedule[0].doses.begin() + t, 0);
  }
  const Matrix predicted = forecast(ensemble, plan).estimate;
  const Matrix measured =
      seldom::observe(test, std::vector<seldom::Scale>(test.signals.size())).means;
  std::vector<double> squares;
  for (std::size_t row = 0; row < measured.rows(); ++row) {
    for (std::size_t s = 0; s < measured.columns(); ++s)
      squares.push_back(square(std::log2(predicted(row, s) / measured(row, s))));
  }
  return std::sqrt(mean(squares));
}

/// The training treatments at these doses, at these times.
inline Matrix predict(const seldom::Ensemble& ensemble, std::vector<double> doses,
                      std::vector<double> times,
                      seldom::Estimate estimate = seldom::Estimate::best) {
  return forecast(ensemble,
                  {ensemble.data.treatments, {{{{0, std::move(doses)}}, std::move(times)}}},
                  estimate)
      .estimate;
}

/// Fills a design from truth(doses, time), with two replicates and 4% of noise.
inline data::Dataset measured(
    data::Dataset design, const std::vector<std::vector<double>>& conditions,
    const std::vector<double>& times,
    const std::function<std::vector<double>(const std::vector<double>&, double)>& truth) {
  Random random(1);
  for (const std::vector<double>& doses : conditions) {
    data::Experiment& experiment = design.experiments.emplace_back(data::Experiment{doses});
    for (std::size_t i = 0; i < 2 * times.size(); ++i) {
      data::Sample& sample =
          experiment.samples.emplace_back(data::Sample{times[i / 2], truth(doses, times[i / 2])});
      for (double& value : sample.values) value *= std::exp(0.04 * random.normal());
    }
  }
  return design;
}

}  // namespace sigweave::testing
