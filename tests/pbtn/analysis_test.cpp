// What comes before and after the sampler: data, diagnostics, clusters and predictions.

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/midas.hpp"
#include "evaluate/network_score.hpp"
#include "pbtn/beliefs.hpp"
#include "pbtn/diagnostics.hpp"
#include "pbtn/forecast.hpp"
#include "pbtn/halite.hpp"
#include "pbtn/progress.hpp"
#include "simulate/boolean_network.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::pbtn;

namespace {

data::Dataset parse(std::string_view text) { return data::parse_midas(text, "test.csv").dataset; }
Problem problem_of(const data::Dataset& data) {
  return make_problem(data, find_thresholds(data).levels);
}

/// Chains of x(t) = rho x(t - 1) + noise, with variance 1.
Matrix autoregression(std::size_t chains, std::size_t draws, double rho, Random& random) {
  Matrix trace(chains, draws);
  for (std::size_t c = 0; c < chains; ++c) {
    double x = random.normal();
    for (double& value : trace.row(c))
      value = x = rho * x + std::sqrt(1 - rho * rho) * random.normal();
  }
  return trace;
}

Posterior infer(const data::Dataset& data) {
  const Settings settings{.population = {.subpopulations = 1, .warm_up = 20},
                          .stop = {.generations = 200}};
  const Model model(problem_of(data), settings.model);
  return sample_posterior(model, settings, likelihood_maker(model, settings));
}

const data::Network chain_network{{"R", "A", "B", "C", "D"},
                                  {{"R", "A"}, {"R", "D"}, {"A", "B"}, {"B", "C"}}};

}  // namespace

TEST_CASE("treatments hold their nodes, and unmeasured targets become hidden nodes") {
  const Problem problem =
      problem_of(parse("TR:EGF,TR:Ai,TR:Hi,TR:B:Overexpression,DA:ALL,DV:A,DV:B,DV:R\n"
                       "1,1,1,0,0,1,0,1\n1,1,1,0,5,1,NaN,1\n"
                       "0,0,0,1,0,0,0,1\n0,0,0,1,5,1,1,1\n"));
  CHECK(problem.nodes == std::vector<std::string>{"A", "B", "H", "R", "EGF"});
  CHECK(problem.kinds == std::vector{NodeKind::measured, NodeKind::measured, NodeKind::hidden,
                                     NodeKind::receptor, NodeKind::input});
  using enum State;
  CHECK(problem.held.column(0) == std::vector{off, State::free, off, on, on});
  CHECK(problem.held.column(1) == std::vector{State::free, on, State::free, on, off});
  CHECK(problem.readings[0].column(0) == std::vector<Reading>{0, -1, 0, 0, 0});
  CHECK(problem.readings[1].column(0) == std::vector<Reading>(5));
  CHECK(problem.readings[1].column(1) == std::vector<Reading>{1, 0, 0, 0, 0});
}

TEST_CASE("a reading is graded by the odds between its signal's two groups") {
  // The groups have means 1 and 5 and variance 2, so the log odds of on are 2 (x - 3).
  const data::Dataset data = parse("TR:EGF,DA:ALL,DV:A\n0,0,0\n0,5,4\n1,0,2\n1,5,6\n");
  const std::vector threshold{3.0};
  const Problem graded = make_problem(data, threshold);
  CHECK(graded.readings[0](0, 1) == Approx(2 * logistic(-2) - 1));
  CHECK(graded.readings[1](0, 1) == Approx(2 * logistic(6) - 1));
  CHECK(make_problem(data, threshold, {.graded = false}).readings[0](0, 1) == -1);
  CHECK(grade(std::vector{2.0, 2.0, 7.0, 7.0}, 4).read(7) == 1);
  CHECK(grade(std::vector{0.0, 2.0, 4.0, 6.0, 1000.0}, 3).blur == 4 * 0.5);
}

TEST_CASE("equal binary replicates count, and copies of continuous ones do not") {
  const auto series = [](const std::string& late_rows) {
    return problem_of(parse("TR:EGF,DA:ALL,DV:A\n1,0,0\n" + late_rows)).series();
  };
  CHECK(series("1,5,1\n1,5,1\n1,5,1\n") == 3);
  CHECK(series("1,5,0.9\n1,5,0.8\n1,5,0.9\n") == 2);
}

TEST_CASE("thresholds split two groups, fall back on controls, and can be given") {
  const data::Dataset data = parse(
      "TR:Ai,DA:ALL,DV:A,DV:B,DV:C\n"
      "0,0,5,1,0\n0,5,6,9,1\n0,9,7,11,1\n1,0,1,1,0\n1,5,2,2,0\n1,9,4,4,1\n");
  const Thresholds split = find_thresholds(data, {Discretisation::split});
  CHECK(split.levels[1] == Approx((2 + 10) / 2.0));
  CHECK(split.levels[2] == 0.5);
  CHECK(split.separation[1] == Approx(85.33333 / 93.33333));
  const Thresholds controls = find_thresholds(data, {Discretisation::controls});
  CHECK(controls.levels == std::vector{(6 + 2) / 2.0, (1 + 11) / 2.0, 0.5});
  CHECK(find_thresholds(data, {.given = {{"", 3}, {"B", 8}}}).levels == std::vector{3.0, 8.0, 0.5});
  CHECK_THROWS_AS(find_thresholds(data, {.given = {{"D", 1}}}), InputError);

  Random random(1);
  data::Dataset cloud{.signals = {"A"}, .experiments = {{}}};
  for (int k = 0; k < 500; ++k) cloud.experiments[0].samples.push_back({0, {random.normal()}});
  CHECK_FALSE(find_thresholds(cloud).splits_in_two(0));
}

TEST_CASE("the ERBB data have four replicates and the published thresholds", "[reference]") {
  const data::Dataset data =
      data::read_midas(testing::reference_file("data/erbb/MD-ERBB.csv")).dataset;
  const Thresholds thresholds = find_thresholds(data, {Discretisation::controls});
  const std::vector expected{0.8574, 0.6272, 0.6121, 0.8589, 0.6373,
                             0.8242, 0.8011, 0.8205, 1.0075, 1.1059};
  for (std::size_t s = 0; s < expected.size(); ++s) {
    CHECK(thresholds.levels[s] == Approx(expected[s]).margin(1e-4));
  }
  const Problem problem = make_problem(data, thresholds.levels);
  CHECK(problem.series() == 17 * 4);
  CHECK(std::ranges::count(problem.kinds, NodeKind::hidden) == 6);
}

TEST_CASE("diagnostics know mixed chains from unmixed ones") {
  Random random(2);
  Matrix trace = autoregression(8, 2000, 0.6, random);
  CHECK(mixing(trace).effective_samples == Approx(16000 * 0.4 / 1.6).epsilon(0.1));
  CHECK(mixing(trace).rhat < 1.005);
  CHECK(brooks_gelman(trace) == Approx(1).margin(0.005));
  CHECK(is_missing(mixing(Matrix(4, 100, 2.5)).rhat));

  SECTION("one chain elsewhere") {
    for (double& value : trace.row(0)) value += 2;
    // The means have variance 0.5.
    CHECK(multivariate_brooks_gelman({&trace, 1}) ==
          Approx(std::sqrt(1 + 0.5 * 9 / 8)).epsilon(0.03));
    // V has 2 x 1.5625^2 / (2 x 0.5625^2 / 7) = 54 degrees of freedom.
    CHECK(brooks_gelman(trace) == Approx(std::sqrt(1.5625 * 57 / 55)).epsilon(0.03));
    CHECK(mixing(trace).rhat > 1.1);
  }
  SECTION("each chain frozen at a value of its own") {
    for (std::size_t c = 0; c < trace.rows(); ++c) std::ranges::fill(trace.row(c), 0.1 * (c % 3));
    CHECK(std::isinf(mixing(trace).rhat));
    CHECK(std::isinf(split_rhat(trace)));
    CHECK(std::isinf(brooks_gelman(trace)));
  }
  SECTION("one chain wider, which only the folded R-hat sees") {
    for (double& value : trace.row(0)) value *= 4;
    CHECK(split_rhat(trace) < 1.01);
    CHECK(mixing(trace).rhat > 1.05);
  }
  SECTION("chains that differ only in a combination of parameters") {
    Matrix twin = trace;
    for (double& value : twin.flat()) value += 0.01 * random.normal();
    for (double& value : twin.row(0)) value += 0.05;
    CHECK(brooks_gelman(twin) < 1.01);
    CHECK(multivariate_brooks_gelman(std::vector{trace, twin}) > 2);
  }
}

TEST_CASE("a run keeps a bounded number of draws, and never wants one back") {
  const Thinning thinning({}, {.targets = 2, .nodes = 2, .intervals = 1});
  for (const std::uint64_t now : {900, 5000, 1'000'000}) {
    std::size_t kept = 0, revived = 0;
    for (std::uint64_t generation = 1; generation <= now; ++generation) {
      kept += thinning.keeps(generation, now);
      revived += thinning.keeps(generation, now + 300) && !thinning.keeps(generation, now);
    }
    CHECK((kept >= 512 && kept <= 1024));
    CHECK(revived == 0);
  }
}

TEST_CASE("Halite finds clusters planted in subspaces") {
  // Each is tight along three of six axes, and uniform along the others.
  const std::vector<std::vector<std::pair<std::size_t, double>>> planted{
      {{0, 0.1}, {1, 0.12}, {2, 0.88}}, {{0, 0.88}, {3, 0.1}, {4, 0.9}}};
  Random random(GENERATE(range(1, 9)));
  Matrix points(5000, 6);
  for (std::size_t p = 0; p < points.rows(); ++p) {
    for (double& x : points.row(p)) x = random.uniform();
    for (const auto& [axis, centre] : planted[p < 3000 ? 0 : 1]) {
      points(p, axis) = centre + 0.02 * random.normal();
    }
  }
  const Clustering found = halite(points);
  REQUIRE(found.axes.size() == 2);
  CHECK(found.axes[0] == std::vector<std::size_t>{0, 1, 2});
  CHECK(found.axes[1] == std::vector<std::size_t>{0, 3, 4});
  CHECK(std::count(found.labels.begin(), found.labels.begin() + 3000, 0) > 2900);
  CHECK(std::count(found.labels.begin() + 3000, found.labels.end(), 1) > 1900);
}

TEST_CASE("Halite finds one cluster in a unimodal sample") {
  Random random(GENERATE(1, 2, 3));
  const bool normal = GENERATE(true, false);
  Matrix points(4000, 4);
  for (double& x : points.flat()) x = normal ? random.normal() : random.uniform();
  const Clustering found = halite(points);
  CHECK(found.axes.size() == 1);
  CHECK(std::ranges::count(found.labels, 0) > 3600);
}

TEST_CASE("a chain is recovered whether its receptor is a signal or a stimulus") {
  Random random(4);
  const Posterior posterior =
      infer(simulate::simulate_boolean(chain_network,
                                       {.replicates = 8,
                                        .flipped = GENERATE(0.0, 0.05),
                                        .receptors_as_stimuli = GENERATE(false, true)},
                                       random));
  const data::Network network = network_of(posterior);
  CHECK(evaluate::score_network(network, chain_network).auroc > 0.95);
  CHECK(posterior.weight({"A", "B"}).sign() == 1);
  CHECK(posterior.weight({"A", "B"}).lower > 0);
  CHECK(posterior.clusters.size() == 1);
}

TEST_CASE("an edge's effect is the rise in eq 1, in the samples that hold it", "[kernel]") {
  // EGF is given in one series of two, and TNF in both.
  Problem problem{.nodes = {"A", "EGF", "TNF"},
                  .kinds = {NodeKind::measured, NodeKind::input, NodeKind::input},
                  .times = {0, 10},
                  .held = {3, 2}};
  problem.readings.assign(2, {3, 2});
  problem.held(1, 0) = problem.held(2, 0) = problem.held(2, 1) = State::on;
  problem.held(1, 1) = State::off;
  const Model model(problem, {});
  const Layout& layout = model.layout();
  Posterior posterior{.problem = problem, .gamma = 2};
  posterior.marginals.resize(layout.size());
  for (const float egf : {3.0F, 0.5F}) {
    Parameters parameters(layout.size());
    parameters[layout.weight(1, 0)] = egf;
    parameters[layout.weight(2, 0)] = egf > 1 ? -1.5F : 0;
    parameters[layout.basal(0)] = -1;
    posterior.draws.records.push_back({.parameters = parameters});
  }
  const std::vector<data::Belief> beliefs = find_beliefs(posterior, model);
  CHECK(beliefs[layout.weight(1, 0)].effect == Approx(logistic(1.0) - logistic(-5.0)));
  CHECK(beliefs[layout.weight(2, 0)].effect == Approx(logistic(-2.0) - logistic(1.0)));
  CHECK(is_missing(beliefs[layout.weight(0, 0)].effect));
}

TEST_CASE("a prediction follows eq 1 step by step", "[kernel]") {
  // An input drives A, and A drives B. Both start off.
  Posterior posterior{
      .problem = {.nodes = {"A", "B", "EGF"},
                  .kinds = {NodeKind::measured, NodeKind::measured, NodeKind::input},
                  .times = {0, 10}}};
  const Layout layout = posterior.layout();
  Parameters parameters(layout.size());
  parameters[layout.weight(2, 0)] = 2;
  parameters[layout.weight(0, 1)] = 3;
  parameters[layout.basal(0)] = parameters[layout.basal(1)] = -1;
  parameters[layout.steps(0)] = 2;
  posterior.draws = {1, std::vector(500, Record{.parameters = parameters})};

  const data::Design design{.treatments = {{"EGF"}, {"Ai", data::TreatmentKind::inhibitor, {"A"}}},
                            .rows = {{{1, 0}, 0}, {{1, 0}, 5}, {{1, 0}, 10}, {{1, 1}, 10}}};
  const double a = logistic(1), idle = logistic(-1);
  const std::vector expected{0.0, 0.0, 1.0,  a,  idle, 1.0, a, a * logistic(2) + (1 - a) * idle,
                             1.0, 0.0, idle, 1.0};
  const Matrix chances = predict(posterior, design);
  for (std::size_t k = 0; k < expected.size(); ++k) {
    CHECK(chances.flat()[k] == Approx(expected[k]).margin(0.008));
  }
}

TEST_CASE("one wild reading is set aside, and a replicate that merely disagrees is not") {
  Random random(5);
  const bool bits = GENERATE(false, true);
  const std::size_t replicates = GENERATE(1, 3);
  data::Dataset data{.treatments = {{"EGF"}}, .signals = {"A", "B"}};
  for (int e = 0; e < 8; ++e) {
    data::Experiment& experiment = data.experiments.emplace_back(data::Experiment{{1.0 + e}});
    for (std::size_t i = 0; i < 2 * replicates; ++i) {
      const bool late = i >= replicates, disagrees = e == 0 && i == replicates;
      const auto read = [&](bool on) { return (on ? 1 : 0) + (bits ? 0 : 0.03 * random.normal()); };
      experiment.samples.push_back(
          {late ? 6.0 : 0.0, {read(late && e < 5), read(late && !disagrees)}});
    }
  }
  CHECK(wild_readings(data).empty());
  const double clean = find_thresholds(data).levels[0];

  data.experiments[2].samples.back().values[0] = GENERATE(10, -10);
  const std::vector<data::Place> wild = wild_readings(data);
  CHECK(wild == std::vector<data::Place>{{2, 2 * replicates - 1, 0}});
  CHECK(find_thresholds(without(data, wild)).levels[0] == Approx(clean).margin(0.02));
}
