#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "cascade.hpp"
#include "helpers.hpp"
#include "ode/grid/loss.hpp"
#include "ode/simulate.hpp"
#include "seldom/fit.hpp"
#include "seldom/network.hpp"
#include "seldom/train/assessment.hpp"
#include "seldom/train/coordinates.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/resolution.hpp"
#include "seldom/train/sampler.hpp"
#include "seldom/training.hpp"
#include "simulate/kinase_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::seldom;
using ode::InhibitorForm;
using namespace sigweave::testing;

namespace {

double prediction_error(const Ensemble& ensemble, const data::Dataset& test,
                        Estimate estimate = Estimate::best) {
  const std::vector<Scale> as_they_are(test.signals.size());
  return rmse_in_data_units(test, as_they_are,
                            forecast(ensemble, plan_of(test), estimate).estimate);
}

}  // namespace

TEST_CASE("the default finds a cascade, its drug's form, and an untried drug's effect") {
  const Cascade cascade{.form = GENERATE(InhibitorForm::production, InhibitorForm::activity)};
  const Ensemble ensemble = train(cascade.training());
  CHECK(training_rmse(ensemble) < 2 * cascade.noise);

  const data::Network network = infer_network(ensemble);
  CHECK(edge_of(network, "L", "A").sign == 1);
  CHECK(edge_of(network, "A", "B").sign == 1);
  CHECK(edge_of(network, "B", "C").sign == -1);
  CHECK(edge_of(network, "B", "C").score > 2 * edge_of(network, "C", "B").score);
  CHECK(edge_of(network, "B", "C").sureness() > Recipe().network.threshold);

  std::vector<double> production;
  production.reserve(ensemble.members.size());
  for (const Member& member : ensemble.members)
    production.push_back(member.model.effects.front().strength);
  CHECK((median(production) > 0.5) == (cascade.form == InhibitorForm::production));

  // The control's course is what one would predict without a model.
  const data::Dataset test = cascade.measure({{1, 0, 1}});
  data::Dataset as_control = test;
  as_control.experiments[0].doses[2] = 0;
  CHECK(prediction_error(ensemble, test) < 0.5 * prediction_error(ensemble, as_control));
}

TEST_CASE("the part of a large design that weeds out candidates keeps a signal that few measure") {
  constexpr std::size_t experiments = 40;
  ode::Grid grid{experiments, {{}}, {1, 1, experiments}, {1, 1, experiments}};
  const ode::LaneTable zeros(1, 3, experiments);
  ode::Readings readings{zeros, zeros, zeros};
  for (std::size_t e = 0; e < experiments; ++e) {
    grid.doses(0, 0)[e] = readings.values(0, 1)[e] = static_cast<float>(e);
    readings.weights(0, 0)[e] = 100.F * static_cast<float>(e);
  }
  readings.weights(0, 1)[2] = 1;
  const GridData part = heaviest_experiments(grid, readings, 3);
  const auto lanes = [](const float* first) { return std::vector(first, first + 3); };
  CHECK(lanes(part.grid.doses(0, 0)) == std::vector<float>{2, 39, 38});
  CHECK(lanes(part.readings.values(0, 1)) == std::vector<float>{2, 39, 38});
  CHECK(lanes(part.readings.weights(0, 1)) == std::vector<float>{1, 0, 0});
  CHECK(lanes(part.readings.weights(0, 2)) == std::vector<float>{0, 0, 0});
  CHECK(part.readings.weights(0, 0)[1] == Approx(100 * 780 * 39 / 79.0));
}

TEST_CASE("a design too large for the first heat gives the network") {
  const simulate::Study study =
      simulate::kinase_study({.ligands = 3, .ligand_combinations = 24}, 2);
  REQUIRE(study.training.experiments.size() > 96);
  const data::Network found = infer_network(train(study.training, {}, 4));
  double called = 0;
  for (const data::Edge& edge : study.truth.edges)
    called +=
        edge_of(found, edge.source, edge.target).sureness() > Recipe().network.threshold ? 1 : 0;
  CHECK(called > 0.7 * static_cast<double>(study.truth.edges.size()));
}

TEST_CASE("a drug with a column but no experiment is predicted like a new one") {
  const Cascade cascade;
  data::Dataset with_column = cascade.training();
  const data::Dataset test = cascade.measure({{1, 0, 1}});
  with_column.treatments = test.treatments;
  for (data::Experiment& experiment : with_column.experiments) experiment.doses.push_back(0);
  CHECK(prediction_error(train(with_column), test) ==
        Approx(prediction_error(train(cascade.training()), test)).epsilon(0.02));
}

TEST_CASE("a drug whose target was never read becomes an input") {
  data::Dataset data = Cascade().training();
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) sample.values[0] = missing;
  }
  const Ensemble ensemble = train(data);
  CHECK(edge_of(infer_network(ensemble), "Ai", "B").sign == -1);
  CHECK(training_rmse(ensemble) < 0.04);
  Plan plan = plan_of(data);
  plan.treatments.push_back({"new", data::TreatmentKind::inhibitor, {"A"}});
  for (Trial& trial : plan.trials) trial.schedule[0].doses.push_back(1);
  CHECK_THROWS_AS(forecast(ensemble, plan), InputError);
}

TEST_CASE("a pre-incubated drug's time zero is simulated") {
  const Cascade cascade{.pre_incubation = 20, .times = {0, 1, 2, 4, 8, 16, 32}};
  const Ensemble ensemble = train(cascade.training(), {.pre_incubation = 20});
  const data::Dataset test = cascade.measure({{1, 0, 0}, {1, 0, 1}});
  const Matrix predicted = forecast(ensemble, plan_of(test)).estimate;
  const std::size_t inhibited = cascade.times.size();
  CHECK(predicted(0, 1) - predicted(inhibited, 1) > 0.1);
  CHECK(predicted(inhibited, 2) == Approx(test.experiments[1].samples[0].values[2]).margin(0.06));
}

TEST_CASE("a given network keeps its edges and signs, and may hide a node") {
  data::Dataset data = Cascade().training();
  data.signals.erase(data.signals.begin() + 1);
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) sample.values.erase(sample.values.begin() + 1);
  }
  data::Network known{{"L", "A", "B", "C"},
                      {{"L", "A", 1, 1}, {"A", "B", 1, 1}, {"B", "C", 1, -1}}};
  const Ensemble ensemble = train(data, {.network = known}, 2);
  CHECK(ensemble.frame.states == std::vector<std::string>{"A", "C", "B"});
  CHECK(training_rmse(ensemble) < 0.02);

  known.edges.back().sign = 1;
  const Ensemble wrong = train(data, {.network = known}, 2);
  CHECK(training_rmse(wrong) > 0.05);
  const data::Network network = infer_network(wrong);
  CHECK(network.edges.size() == 3);
  CHECK(edge_of(network, "B", "C").sign == 1);
}

TEST_CASE("the paper protocol fits, and Algorithm 1 only lowers eq 6") {
  const data::Dataset data = Cascade{.form = InhibitorForm::rate}.training();
  Settings settings{.recipe = preset(Protocol::paper), .max_in_degree = 2, .evaluations = 2500};
  const Ensemble reduced = train(data, settings, 3);
  settings.reduce = false;
  const Ensemble whole = train(data, settings, 3);
  CHECK(training_rmse(reduced) < 0.06);
  CHECK(reduced.frame.scales[0].origin == 0);
  for (std::size_t m = 0; m < 3; ++m) {
    CHECK(whole.members[m].model.edge_count() == 6);
    CHECK(reduced.members[m].unreduced_rmse == whole.members[m].rmse);
    CHECK(reduced.members[m].aic <= whole.members[m].aic);
  }
  CHECK(std::ranges::any_of(reduced.members,
                            [](const Member& member) { return member.model.edge_count() < 6; }));
  for (const data::Edge& edge : infer_network(reduced).edges) CHECK(edge.score == edge.frequency);

  const Problem problem(data, settings);
  const double readings = 6 * 7 * 3;
  CHECK(paper_aic(problem, problem.blank_model(), 2) ==
        Approx(2 * 6 + 2 * readings * std::log(2 / readings)));
}

TEST_CASE("the paper protocol descends by gradient only when asked, and then fits better") {
  const data::Dataset data = Cascade{.form = InhibitorForm::rate}.training();
  Settings settings{.recipe = preset(Protocol::paper), .max_in_degree = 2, .evaluations = 100};
  const double searched = training_rmse(train(data, settings, 2));
  settings.recipe.search.finish = 500;
  CHECK(training_rmse(train(data, settings, 2)) < searched / 2);
}

TEST_CASE("the paper draws parents in proportion to mutual information, and a prior adds to it") {
  const auto share_of_first_draws = [](const Problem& problem, std::size_t source) {
    const Sampler sampler(problem);
    constexpr std::size_t members = 4000;
    double count = 0;
    for (std::size_t m = 0; m < members; ++m)
      count += sampler.sample(m).candidates[2][0] == source ? 1 : 0;
    return count / members;
  };
  Settings settings{.recipe = preset(Protocol::paper), .max_in_degree = 1};
  const Problem problem(Cascade().training(), settings);
  const Matrix shared = source_information(problem);
  const double expected = shared(2, 3) / (shared(2, 0) + shared(2, 1) + shared(2, 3));
  CHECK(share_of_first_draws(problem, 3) == Approx(expected).margin(0.02));
  CHECK(share_of_first_draws(problem, 2) == 0);
  settings.prior.edges = {{"L", "C"}};
  CHECK(share_of_first_draws({Cascade().training(), settings}, 3) > 2 * expected);
}

TEST_CASE("the search's coordinates round-trip, and their gradient matches finite differences") {
  data::Dataset two_doses = Cascade().training();
  two_doses.experiments.back().doses[1] = 0.3;
  const Problem problem(two_doses, {.pre_incubation = 5});
  const ode::Grid grid = make_grid(problem, 3);
  const ode::Readings readings = make_readings(problem, std::vector<double>(6, 1));
  ode::Model model = problem.blank_model();
  for (const std::size_t source : {0, 1, 3}) ode::add_regulator(model.nodes[2], {source});
  model.nodes[2].regulators.back().fade = 0.1;
  ode::add_regulator(model.nodes[1], {0});
  const std::vector<TruthTable> gates{{}, {false, true}, {}};
  std::vector<ode::Model> models{model, model};
  const std::vector<std::size_t> first_states{0, 0};
  Coordinates coordinates(problem, models, first_states, {true, gates});
  const auto loss = ode::make_grid_loss(models, first_states, grid, readings);
  std::vector<float> point = coordinates.start();
  Random random(4);
  for (float& x : point) x = static_cast<float>(random.uniform(-0.7, 0.7));
  const std::vector<float> scales{1e-3F, 2e-3F};
  std::vector<float> gradient(point.size()), unused(point.size());
  const auto value = [&](std::span<float> slopes) {
    std::vector<double> values(2);
    loss->evaluate(coordinates.move_to(point), values, slopes);
    for (const std::size_t m : {0, 1}) values[m] *= scales[m];
    coordinates.pull_back(point, scales, slopes, values);
    return values[0] + values[1];
  };
  value(gradient);
  coordinates.write_to(models);
  const std::vector<float> again =
      Coordinates(problem, models, first_states, {true, gates}).start();
  std::size_t used = 0;
  for (std::size_t c = 0; c < point.size(); ++c) {
    used += gradient[c] != 0 ? 1 : 0;
    if (gradient[c] != 0) CHECK(again[c] == Approx(point[c]).margin(1e-5));
    point[c] += 0.01F;
    const double above = value(unused);
    point[c] -= 0.02F;
    CHECK(gradient[c] == Approx((above - value(unused)) / 0.02).epsilon(2e-3).margin(2e-3));
    point[c] += 0.01F;
  }
  CHECK(used == 2 * problem.parameter_count(model));
}

TEST_CASE("a fit that starts on too coarse a grid ends on one that agrees with CVODE") {
  const data::Dataset data = Cascade{.times = {0, 8, 32}}.training();
  const Problem problem(data, {});
  ode::Model model = train(data, {}, 1).members[0].model;
  const ode::Readings readings = make_readings(problem, std::vector<double>(6, 1));
  ode::Grid grid = make_grid(problem, 1);
  const auto error = [&] {
    const Matrix rows = ode::simulate(model, problem.courses).value();
    ode::LaneTable exact(grid.intervals.size(), rows.columns(), grid.experiments);
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      for (std::size_t i = 0; i < rows.columns(); ++i)
        exact(row % exact.rows(), i)[row / exact.rows()] = static_cast<float>(rows(row, i));
    }
    const Matrix squares = squared_grid_errors(
        problem, exact, grid,
        ode::grid_states(model, grid, readings.initial, ode::Keep::interval_ends));
    return std::sqrt(mean(squares.flat()));
  };
  const double allowed = problem.recipe().grid.error_to_finish;
  REQUIRE(error() > allowed);
  fit_until_faithful(problem, model, grid, readings, {50});
  CHECK(error() < allowed);
}

TEST_CASE("the data's units and the unit of time change nothing") {
  const data::Dataset data = Cascade().training();
  data::Dataset rescaled = transformed(data, [](double y) { return 1024 * y; });
  for (data::Experiment& experiment : rescaled.experiments) {
    for (data::Sample& sample : experiment.samples) sample.time *= 64;
  }
  const Settings linear{.scale = ScaleChoice::linear};
  CHECK(training_rmse(train(rescaled, linear)) / 1024 ==
        Approx(training_rmse(train(data, linear))).epsilon(0.05));
}

TEST_CASE("a stimulus's network leaves out the other stimuli") {
  const Ensemble ensemble = train(simulate::kinase_study({.ligand_combinations = 2}, 4).training);
  const auto outgoing = [&](const std::optional<std::string>& context) {
    double sum = 0;
    for (const data::Edge& edge : infer_network(ensemble, context).edges)
      sum += edge.source == "L2" ? edge.score : 0;
    return sum;
  };
  CHECK(outgoing(std::nullopt) > 0.5);
  CHECK(outgoing("L2") > 0.5);
  CHECK(outgoing("L1") < 1e-6);
  CHECK_THROWS_AS(outgoing("L3"), InputError);
}

TEST_CASE("a member that CVODE cannot integrate is replaced, the same way every time") {
  const data::Dataset data = Cascade().training();
  Settings settings{.reduce = false};  // so that only a replacement changes a model
  const Training usual(data, settings);
  // Some limit is too low for a member, and enough for its replacement.
  bool replaced = false;
  for (std::size_t steps = 50; !replaced && steps > 1; --steps) {
    settings.recipe.grid.solver_steps = steps;
    const Training strict(data, settings);
    for (std::size_t m = 0; m < 3; ++m) {
      const Member member = strict.train(strict.sample(m));
      if (!std::isfinite(member.rmse) || member.model == usual.train(usual.sample(m)).model)
        continue;
      replaced = true;
      CHECK(member.model.edge_count() > 0);
      CHECK(member == strict.train(strict.sample(m)));
    }
  }
  CHECK(replaced);

  settings.recipe.grid.solver_steps = 1;
  CHECK(std::isfinite(training_rmse(train(data, settings, 2))));
}

TEST_CASE("a recipe's fields are set by name, within their limits") {
  Recipe recipe;
  set_field(recipe, "prices.edge", "1e6");
  CHECK(train(Cascade().training(), {.recipe = recipe}, 1).members[0].model.edge_count() == 0);
  Recipe copy = preset(Protocol::paper);
  for (const auto& [name, value] : describe(recipe)) set_field(copy, name, value);
  CHECK(describe(copy) == describe(recipe));
  CHECK_THROWS_AS(set_field(recipe, "prices.egde", "1"), InputError);
  CHECK_THROWS_AS(set_field(recipe, "search.joint", "2.5"), InputError);
  CHECK_THROWS_AS(set_field(recipe, "grid.first", "0"), InputError);
}

TEST_CASE("degenerate data run, and give finite numbers") {
  using Change = std::function<void(data::Dataset&)>;
  const auto each_sample = [](const std::function<void(data::Sample&)>& change) -> Change {
    return [=](data::Dataset& data) {
      for (data::Experiment& experiment : data.experiments)
        std::ranges::for_each(experiment.samples, change);
    };
  };
  const auto without_treatment = [](std::ptrdiff_t t) -> Change {
    return [=](data::Dataset& data) {
      std::erase_if(data.experiments, [&](const data::Experiment& e) {
        return e.doses[static_cast<std::size_t>(t)] > 0;
      });
      data.treatments.erase(data.treatments.begin() + t);
      for (data::Experiment& experiment : data.experiments)
        experiment.doses.erase(experiment.doses.begin() + t);
    };
  };
  const std::vector<std::pair<std::string, Change>> changes{
      {"a constant signal", each_sample([](data::Sample& s) { s.values[2] = 7; })},
      {"a signal of zeros", each_sample([](data::Sample& s) { s.values[2] = 0; })},
      {"an unread target", each_sample([](data::Sample& s) { s.values[0] = missing; })},
      {"negative values", each_sample([](data::Sample& s) { s.values[1] -= 5; })},
      {"huge values", each_sample([](data::Sample& s) { s.values[1] *= 1e30; })},
      {"no time zero", each_sample([](data::Sample& s) { s.time += 1; })},
      {"one signal",
       [&](data::Dataset& d) {
         d.signals.resize(1), each_sample([](data::Sample& s) { s.values.resize(1); })(d);
       }},
      {"one experiment", [](data::Dataset& d) { d.experiments = {d.experiments[2]}; }},
      {"two times",
       [](data::Dataset& d) {
         for (auto& e : d.experiments) e.samples.resize(2);
       }},
      {"no stimulus", without_treatment(0)},
      {"no inhibitor", without_treatment(1)}};
  const Protocol protocol = GENERATE(Protocol::fast, Protocol::paper);
  for (const auto& [name, change] : changes) {
    INFO(name);
    data::Dataset data = Cascade().training();
    change(data);
    const Ensemble ensemble = train(data, {.recipe = preset(protocol), .evaluations = 60}, 2);
    const Forecast result = forecast(ensemble, plan_of(data));
    for (std::size_t s = 0; s < data.signals.size(); ++s) {
      const bool unread = is_missing(data.experiments[0].samples[0].values[s]);
      CHECK(std::isfinite(result.estimate(1, s) + result.bands[2].upper(1, s)) != unread);
    }
    CHECK(std::isfinite(training_rmse(ensemble) + ensemble.members[0].aic));
    for (const data::Edge& edge : infer_network(ensemble).edges) CHECK(edge.score >= 0);
    if (name == "a constant signal" && protocol == Protocol::fast)
      CHECK(result.estimate(3, 2) == Approx(7));
  }
}
