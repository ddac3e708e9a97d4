#include <algorithm>
#include <cmath>

#include "cascade.hpp"
#include "helpers.hpp"
#include "seldom/readouts/scaling.hpp"
#include "simulate/kinase_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::seldom;
using namespace sigweave::testing;

namespace {

data::Dataset with_column(data::Dataset data, const std::function<double()>& value) {
  data.signals.emplace_back("empty");
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) sample.values.push_back(value());
  }
  return data;
}

}  // namespace

TEST_CASE("intensities are logged in any unit and beside any column; other data are not") {
  const std::size_t replicates = GENERATE(1, 2);
  const std::vector<double> times =
      GENERATE(std::vector<double>{0, 30}, simulate::KinaseOptions().times);
  const data::Dataset raw =
      simulate::kinase_study({.times = times, .replicates = replicates}, 1).training;
  const auto scale_of = [&](const std::function<double(double)>& function) {
    return choose_scale(transformed(raw, function));
  };
  CHECK(choose_scale(raw) == ScaleChoice::log);
  CHECK(scale_of([](double y) { return y / 2000; }) == ScaleChoice::log);
  CHECK(scale_of([](double y) { return std::log2(y); }) == ScaleChoice::linear);
  CHECK(scale_of([](double y) { return std::log10(y); }) == ScaleChoice::linear);
  CHECK(scale_of([](double y) { return std::log2(y / 200); }) == ScaleChoice::linear);
  CHECK(choose_scale(Cascade().training()) == ScaleChoice::linear);

  Random random(1);
  for (const double noise : {0, 1}) {
    const Frame frame = read_out(with_column(raw, [&] { return noise * random.normal(); }), {});
    CHECK(frame.scales.front() == read_out(raw, {}).scales.front());
    CHECK_FALSE(frame.scales.back().log);
  }
}

TEST_CASE("a subtracted background is put back before the logarithm") {
  const data::Dataset raw = simulate::kinase_study({}, 1).training;
  const double taken = quantile(raw.measured_values(0), 0.15);
  data::Dataset data = raw;
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) sample.values[0] -= taken;
  }
  const Scale scale = read_out(data, {}).scales[0];
  REQUIRE(scale.log);
  CHECK(std::abs(std::log2(scale.background / taken)) < 1);
  CHECK(scale.to_data(scale.to_model(-0.01 * taken)) == Approx(-0.01 * taken));
  CHECK(read_out(raw, {}).scales[0].background == 0);
}

TEST_CASE("a wild cell is named, with or without replicates, and sound data have none") {
  const std::size_t replicates = GENERATE(1, 2, 3);
  const double factor = GENERATE(1e-3, 30.0);
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    data::Dataset data = simulate::kinase_study({.replicates = replicates}, seed).training;
    CAPTURE(replicates, factor, seed);
    CHECK(read_out(data, {}).outliers.empty());
    if (replicates > 1) CHECK(read_out(data, {.scale = ScaleChoice::linear}).outliers.size() <= 1);
    const data::Place wild{seed, 4 * replicates, seed + 1};
    data.experiments[wild.experiment].samples[wild.sample].values[wild.signal] *= factor;
    CHECK(read_out(data, {}).outliers == std::vector{wild});
  }
}

TEST_CASE("a lone response that two signals show is no outlier") {
  data::Dataset data =
      simulate::kinase_study({.kinetics = simulate::Kinetics::none, .replicates = 1}, 1).training;
  data.experiments[3].samples[4].values[0] *= 8;
  CHECK(read_out(data, {}).outliers.size() == 1);
  data.experiments[3].samples[4].values[1] /= 8;
  CHECK(read_out(data, {}).outliers.empty());
}

TEST_CASE("wild cells, another unit or an empty channel cost little") {
  simulate::KinaseOptions options;
  const simulate::Study clean = simulate::kinase_study(options, 2);
  const double error = log2_error(train(clean.training), clean.test);
  options.noise.outliers = 0.01;
  CHECK(log2_error(train(simulate::kinase_study(options, 2).training), clean.test) < 1.2 * error);
  const auto in_thousands = [](double y) { return y / 1000; };
  CHECK(log2_error(train(transformed(clean.training, in_thousands)),
                   transformed(clean.test, in_thousands)) == Approx(error).epsilon(0.1));
  CHECK(log2_error(train(with_column(clean.training, [] { return 0.0; })), clean.test) <
        1.2 * error);
}

TEST_CASE("loading errors are found and taken out, and only where there are some") {
  simulate::KinaseOptions options;
  const data::Dataset clean = simulate::kinase_study(options, 3).training;
  options.noise.loading = 0.3;
  const data::Dataset loaded = simulate::kinase_study(options, 3).training;
  std::vector<double> truth;
  for (std::size_t e = 0; e < clean.experiments.size(); ++e) {
    for (std::size_t i = 0; i < clean.experiments[e].samples.size(); ++i)
      truth.push_back(std::log2(loaded.experiments[e].samples[i].values[0] /
                                clean.experiments[e].samples[i].values[0]));
  }
  CHECK(correlation(make_frame(loaded, {}).loadings, truth) > 0.8);
  const auto distance_from_clean = [&](const data::Dataset& data) {
    std::vector<double> gaps = data.measured_values(0);
    std::ranges::transform(gaps, clean.measured_values(0), gaps.begin(),
                           [](double y, double true_y) { return square(std::log2(y / true_y)); });
    return std::sqrt(mean(gaps));
  };
  CHECK(distance_from_clean(cleaned(loaded, make_frame(loaded, {}))) <
        0.6 * distance_from_clean(loaded));
  CHECK_FALSE(variance(make_frame(clean, {}).loadings) > square(0.05));
}

TEST_CASE("a control that is a definition is predicted exactly, and continuously") {
  const data::Dataset raw = Cascade().training();
  const double level = GENERATE(0, 1);
  data::Dataset folds = raw;
  for (data::Experiment& experiment : folds.experiments) {
    for (std::size_t i = 0; i < experiment.samples.size(); ++i) {
      std::ranges::transform(experiment.samples[i].values, raw.experiments[0].samples[i].values,
                             experiment.samples[i].values.begin(), [&](double y, double control) {
                               return level == 0 ? y - control : std::exp(y - control);
                             });
    }
  }
  const Ensemble ensemble = train(folds);
  CHECK(predict(ensemble, {0, 0}, {0, 3, 32}) == Matrix(3, 3, level));
  CHECK(predict(ensemble, {1e-4, 0}, {32})(0, 0) == Approx(level).margin(0.002));
  CHECK(predict(ensemble, {1, 0}, {32})(0, 0) > level + 0.5);
}

TEST_CASE("a tiny design keeps its ordinary replicates, and still loses a wild one") {
  data::Dataset data{.treatments = {{"S"}},
                     .signals = {"A"},
                     .experiments = {{{1}, {{0, {72}}, {0, {68}}, {10, {293}}, {10, {346}}}},
                                     {{0}, {{0, {56}}, {0, {64}}, {10, {69}}, {10, {66}}}}}};
  CHECK(seldom::read_out(data, {}).outliers.empty());
  data.experiments[1].samples[3].values[0] *= 1000;
  CHECK(seldom::read_out(data, {}).outliers == std::vector<data::Place>{{1, 3, 0}});
}
