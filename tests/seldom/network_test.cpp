#include <algorithm>
#include <cmath>

#include "cascade.hpp"
#include "evaluate/network_score.hpp"
#include "helpers.hpp"
#include "seldom/gates.hpp"
#include "seldom/responsiveness.hpp"
#include "simulate/kinase_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::seldom;
using namespace sigweave::testing;

namespace {

const double threshold = Recipe().network.threshold;

data::Network called(data::Network network) {
  std::erase_if(network.edges, [](const data::Edge& edge) { return edge.sureness() < threshold; });
  return network;
}

/// The signal Y under every combination of the stimuli A, B and C.
data::Dataset gate_data(double (*level)(double, double, double)) {
  std::vector<std::vector<double>> conditions(8);
  for (std::size_t c = 0; c < conditions.size(); ++c) {
    for (const std::size_t bit : {1, 2, 4}) conditions[c].push_back((c & bit) != 0 ? 1 : 0);
  }
  return measured({"", {{"A"}, {"B"}, {"C"}}, {"Y"}}, conditions, {0, 2, 5, 10, 20, 40},
                  [&](const std::vector<double>& on, double time) {
                    return std::vector{1 + level(on[0], on[1], on[2]) * -std::expm1(-time / 6)};
                  });
}

}  // namespace

TEST_CASE("pure noise gives no called edge, whatever the design and the prior") {
  Settings settings;
  if (GENERATE(false, true)) settings.prior.edges = {{"P1", "P2"}, {"P2", "P3"}, {"L1", "P1"}};
  const simulate::KinaseOptions options{
      .proteins = 8,
      .kinetics = simulate::Kinetics::none,
      .times = GENERATE(std::vector<double>{20}, std::vector<double>{0, 20},
                        std::vector<double>{0, 5, 10, 20, 40}),
      .replicates = 1,
      .noise = {.log_normal = 0.1, .loading = GENERATE(0.0, 0.2)}};
  const Ensemble ensemble = train(simulate::kinase_study(options, 3).training, settings);
  CHECK(called(infer_network(ensemble)).edges.empty());
}

TEST_CASE("a signal responds only if it follows the design") {
  data::Dataset data = measured({"", {{"L"}}, {"moved", "still"}}, {{0}, {1}}, {0, 5, 10},
                                [](const std::vector<double>& doses, double time) {
                                  return std::vector{time > 0 ? 1 + doses[0] : 1, 1.0};
                                });
  const std::vector<Scale> scales(2);
  CHECK(response_probabilities(data, scales)[0] > 0.99);
  CHECK(response_probabilities(data, scales)[1] < 0.2);

  // Copies of one odd baseline are no evidence of a change.
  data::Experiment first{{0}, {{0, {1, 1.2}}, {5, {1, 1}}}, data::TimeZero::common};
  data.experiments.assign(30, first);
  Random random(1);
  for (data::Experiment& experiment : data.experiments)
    experiment.samples[1].values[1] += 0.1 * random.normal();
  CHECK(response_probabilities(data, scales)[1] < 0.6);
}

TEST_CASE("about as many called edges are false as their probabilities expect") {
  double calls = 0, right = 0, expected = 0, truths = 0;
  for (std::uint64_t seed = 21; seed < 27; ++seed) {
    const simulate::Study study = simulate::kinase_study({.times = {0, 5, 15, 40}}, seed);
    const data::Network network = called(infer_network(train(study.training)));
    calls += static_cast<double>(network.edges.size());
    expected += data::expected_false(network.edges);
    truths += static_cast<double>(study.truth.edges.size());
    for (const data::Edge& edge : study.truth.edges)
      right += edge_of(network, edge.source, edge.target).belief ? 1 : 0;
  }
  CHECK(right > 0.8 * calls);
  CHECK(right > 0.65 * truths);
  CHECK(std::abs(calls - right - expected) < 0.12 * calls);
}

TEST_CASE("a belief shows the data apart from the prior") {
  Settings settings;
  settings.prior.edges = {{"A", "B"}, {"B", "C"}};
  const Ensemble ensemble = train(Cascade().training(), settings);
  const data::Network network = infer_network(ensemble);
  const data::Belief known = edge_of(network, "B", "C").belief.value();
  CHECK(known.in_prior);
  CHECK(known.probability > known.evidence);
  CHECK(known.evidence > threshold);
  CHECK(known.effect_lower < known.effect);
  CHECK(known.effect < known.effect_upper);
  CHECK(known.effect_upper < 0);
  const data::Belief found = edge_of(network, "L", "A").belief.value();
  CHECK(!found.in_prior);
  CHECK(found.probability == found.evidence);
  for (const data::Edge& edge : network.edges) {
    if (edge.frequency == 0) CHECK(edge.sureness() < threshold);
  }
  Ensemble unhinted = ensemble;
  unhinted.recipe.network.prior_hint = 0;
  const data::Network plain = infer_network(unhinted);
  CHECK(edge_of(network, "B", "C").score > edge_of(plain, "B", "C").score);
  CHECK(edge_of(network, "L", "A").score == edge_of(plain, "L", "A").score);
  CHECK(edge_of(plain, "B", "C").belief == known);
}

TEST_CASE("an edge's effect is in its target's units") {
  const data::Dataset data = gate_data([](double a, double, double) { return 3 * a; });
  const auto effect = [&](ScaleChoice scale) {
    return edge_of(infer_network(train(data, {.scale = scale})), "A", "Y").belief.value().effect;
  };
  CHECK(effect(ScaleChoice::linear) == Approx(3).epsilon(0.1));
  CHECK(effect(ScaleChoice::log) == Approx(2).epsilon(0.15));
}

TEST_CASE("inputs that act only together are a gate, and those that add up are not") {
  const auto gated_inputs = [](double (*level)(double, double, double), std::size_t inputs) {
    const Ensemble ensemble = train(gate_data(level), {.scale = ScaleChoice::linear}, 20);
    const data::Network network = with_gates(called(infer_network(ensemble)), ensemble);
    CHECK(network.edges.size() == inputs);
    return std::ranges::count_if(network.edges, [](const data::Edge& e) { return e.gate != 0; });
  };
  CHECK(gated_inputs([](double a, double b, double) { return a * (1 - b); }, 2) == 2);
  CHECK(gated_inputs([](double a, double b, double c) { return a * b * c; }, 3) == 3);
  CHECK(gated_inputs([](double a, double b, double) { return a + b; }, 2) == 0);
  CHECK(gated_inputs([](double a, double b, double c) { return std::max(a * b, c); }, 3) == 2);
}
