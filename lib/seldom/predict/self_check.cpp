#include "seldom/predict/self_check.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

data::Dataset part_of(data::Dataset data, const Bag& bag, bool left_out) {
  for (std::size_t e = 0; data::Experiment& experiment : std::exchange(data.experiments, {})) {
    if (bag.left_out[e++] == left_out) data.experiments.push_back(std::move(experiment));
  }
  return data;
}

/// Squared errors, in the order of `SelfCheck`.
struct Tally {
  std::size_t readings = 0;
  std::array<double, 5> squares{};

  void add(const Matrix& measured, const std::array<Matrix, 5>& guesses) {
    for (std::size_t i = 0; i < measured.flat().size(); ++i) {
      if (is_missing(measured.flat()[i] + guesses[0].flat()[i] + guesses[2].flat()[i])) continue;
      ++readings;
      for (std::size_t g = 0; g < guesses.size(); ++g)
        squares[g] += square(guesses[g].flat()[i] - measured.flat()[i]);
    }
  }
  double rmse(std::size_t guess) const {
    return readings > 0 ? std::sqrt(squares[guess] / readings) : missing;
  }
};

}  // namespace

std::vector<SelfCheck> check_against_baselines(std::span<const Ensemble> lines,
                                               std::span<const BagPrediction> predictions) {
  std::vector<data::Dataset> data(lines.size()), training(lines.size());
  std::ranges::transform(lines, data.begin(), through_links);
  std::vector<Tally> tallies(lines.size());
  data::Dataset effects;
  for (std::size_t last_bag = -1; const auto& [line, bag, estimate, mechanism] : predictions) {
    if (std::exchange(last_bag, bag) != bag) {
      for (std::size_t l = 0; l < lines.size(); ++l)
        training[l] = part_of(data[l], lines[l].frame.bags[bag], false);
      effects = evaluate::mean_effects(training);
    }
    const Frame& frame = lines[line].frame;
    data::Dataset test = part_of(data[line], frame.bags[bag], true);
    for (data::Experiment& experiment : test.experiments)
      std::erase_if(experiment.samples,
                    [](const data::Sample& sample) { return sample.time == 0; });
    tallies[line].add(
        evaluate::readings(test),
        {by_sample(estimate, frame, test), by_sample(mechanism, frame, test),
         evaluate::plain_mean(training[line], test), evaluate::control(training[line], test),
         evaluate::additive(training[line], test, effects)});
  }
  std::vector<SelfCheck> checks;
  checks.reserve(tallies.size());
  for (const Tally& own : tallies)
    checks.push_back(
        {own.readings, own.rmse(0), own.rmse(1), own.rmse(2), own.rmse(3), own.rmse(4)});
  return checks;
}

}  // namespace sigweave::seldom
