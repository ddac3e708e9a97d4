#include "seldom/predict/self_check.hpp"

#include <algorithm>
#include <array>

#include "data/reshape.hpp"
#include "evaluate/comparison.hpp"

namespace sigweave::seldom {
namespace {

/// In model units times the span: log2, or the data's own units, less a constant.
data::Dataset through_links(const Ensemble& ensemble) {
  data::Dataset data = sound_readings(ensemble.data, ensemble.frame);
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) {
      std::ranges::transform(
          sample.values, ensemble.frame.scales, sample.values.begin(),
          [](double value, const Scale& scale) { return scale.span * scale.to_model(value); });
    }
  }
  return data;
}

Matrix by_sample(Matrix states, const Frame& frame, const data::Dataset& test) {
  for (std::size_t i = 0; i < states.flat().size(); ++i)
    states.flat()[i] *= frame.scales[i % states.columns()].span;
  return evaluate::matching(data::with_values(data::with_replicates_averaged(test), states), test);
}

}  // namespace

SelfCheck check_against_baselines(const Ensemble& ensemble,
                                  std::span<const BagPrediction> predictions) {
  const data::Dataset data = through_links(ensemble);
  std::size_t readings = 0;
  std::array<double, 5> squares{};
  for (const auto& [bag, estimate, mechanism] : predictions) {
    data::Dataset training{data.cell_line, data.treatments, data.signals, {}, data.sites},
        test = training;
    for (std::size_t e = 0; e < data.experiments.size(); ++e)
      (bag->left_out[e] ? test : training).experiments.push_back(data.experiments[e]);
    for (data::Experiment& experiment : test.experiments)
      std::erase_if(experiment.samples,
                    [](const data::Sample& sample) { return sample.time == 0; });
    const Matrix measured = evaluate::readings(test);
    const std::array guesses{by_sample(estimate, ensemble.frame, test),
                             by_sample(mechanism, ensemble.frame, test),
                             evaluate::plain_mean(training, test),
                             evaluate::control(training, test), evaluate::additive(training, test)};
    for (std::size_t i = 0; i < measured.flat().size(); ++i) {
      if (is_missing(measured.flat()[i] + guesses[0].flat()[i] + guesses[2].flat()[i])) continue;
      ++readings;
      for (std::size_t g = 0; g < guesses.size(); ++g)
        squares[g] += square(guesses[g].flat()[i] - measured.flat()[i]);
    }
  }
  const auto rmse = [&](std::size_t guess) { return std::sqrt(squares[guess] / readings); };
  return readings == 0 ? SelfCheck()
                       : SelfCheck{readings, rmse(0), rmse(1), rmse(2), rmse(3), rmse(4)};
}

}  // namespace sigweave::seldom
