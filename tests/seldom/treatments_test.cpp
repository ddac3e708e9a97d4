#include <cmath>

#include "helpers.hpp"
#include "seldom/treatment_profile.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::seldom;
using namespace sigweave::testing;
using Doses = std::vector<double>;

namespace {

const Doses times{0, 2, 5, 10, 20, 40, 60};
const data::Treatment drug{"D", data::TreatmentKind::inhibitor, {"B"}};

/// From 100 towards 1000 times a share, through `stages` delays of 4.
double rise(double share, double time, int stages) {
  double term = 1, left = 0;
  for (int k = 0; k < stages; term *= time / 4 / ++k) left += term * std::exp(-time / 4);
  return 100 + 900 * share * (1 - left);
}

}  // namespace

TEST_CASE("dose curves are smooth, right between the doses, and give their half-doses") {
  const auto truth = [](const Doses& doses, double time) {
    const double drive = doses[0] / (doses[0] + 0.5);
    return Doses{rise(drive, time, 1), rise(drive, time, 2),
                 rise(drive / (1 + doses[1] / 2), time, 3)};
  };
  const Ensemble ensemble = train(measured({"", {{"L"}, drug}, {"A", "B", "C"}},
                                           {{0, 0},
                                            {0.1, 0},
                                            {1, 0},
                                            {10, 0},
                                            {100, 0},
                                            {100, 0.1},
                                            {100, 1},
                                            {100, 10},
                                            {100, 100}},
                                           times, truth),
                                  {}, 20);
  for (const Doses& doses : std::vector<Doses>{{100, 3}, {100, 10}, {100, 30}, {0.3, 0}, {3, 0}})
    CHECK(predict(ensemble, doses, {60})(0, 2) == Approx(truth(doses, 60)[2]).epsilon(0.12));
  CHECK(predict(ensemble, {100, 10.01}, {60})(0, 2) ==
        Approx(predict(ensemble, {100, 10}, {60})(0, 2)).epsilon(0.002));

  const std::vector<TreatmentProfile> profiles = profile_treatments(ensemble);
  for (const auto& [treatment, half_dose] : {std::pair(0, 0.5), {1, 2}}) {
    const HalfDose found = profiles[treatment].half_dose.value();
    CHECK(found.estimate == Approx(half_dose).epsilon(0.3));
    CHECK(found.lower < found.estimate);
    CHECK(found.estimate < found.upper);
  }
}

TEST_CASE("a response may be transient while the control rests") {
  const auto truth = [](const Doses& doses, double time) {
    const auto pulse = [&](double delay) {
      return 1500 * doses[0] * std::max(std::exp(-time / 6) - std::exp(-time / delay), 0.0);
    };
    return Doses{100 + pulse(1.5), 100 + pulse(3) * (1 - 0.9 * doses[1])};
  };
  const data::Dataset data =
      measured({"", {{"L"}, drug}, {"A", "B"}}, {{0, 0}, {1, 0}, {1, 1}}, times, truth);
  const Ensemble ensemble = train(data);
  for (const double ligand : {0, 1}) {
    const Matrix best = predict(ensemble, {ligand, 0}, times),
                 raw = predict(ensemble, {ligand, 0}, times, Estimate::raw);
    for (std::size_t t = 0; t < times.size(); ++t) {
      CHECK(best(t, 0) == Approx(truth({ligand, 0}, times[t])[0]).epsilon(0.12));
      CHECK(raw(t, 0) == Approx(truth({ligand, 0}, times[t])[0]).epsilon(0.2));
    }
  }
  CHECK(edge_of(infer_network(ensemble), "L", "A").frequency >= 0.8);
}

TEST_CASE("without a control, untreated cells are at rest") {
  const auto truth = [](const Doses& doses, double time) {
    return Doses{rise(1, time, 1), rise(1 - 0.9 * doses[1], time, 2)};
  };
  const Ensemble ensemble =
      train(measured({"", {{"L"}, drug}, {"A", "B"}}, {{1, 0}, {1, 1}}, times, truth));
  CHECK(predict(ensemble, {0, 0}, {60}, Estimate::raw)(0, 0) == Approx(100).epsilon(0.2));
  CHECK(predict(ensemble, {0, 0}, {60})(0, 0) == Approx(100).epsilon(0.2));
}

TEST_CASE("a drug may raise its target, which is no edge of the network") {
  const auto truth = [](const Doses& doses, double time) {
    const auto both = [&](int stages) {
      return rise(0.3 * doses[0], time, stages + 1) + rise(0.6 * doses[1], time, stages) - 100;
    };
    return Doses{rise(doses[0], time, 1), both(1), both(2)};
  };
  const Ensemble ensemble = train(measured({"", {{"L"}, drug}, {"A", "B", "C"}},
                                           {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, times, truth),
                                  {}, 20);
  CHECK(predict(ensemble, {1, 0.99}, {60})(0, 1) == Approx(truth({1, 0.99}, 60)[1]).epsilon(0.08));
  const std::vector<SideEffect> found = profile_treatments(ensemble)[1].side_effects;
  REQUIRE(!found.empty());
  CHECK((found[0].signal == 1 && found[0].raises));
  const data::Network network = infer_network(ensemble);
  CHECK(network.nodes == std::vector<std::string>{"A", "B", "C", "L"});
  CHECK(edge_of(network, "B", "C").frequency > 0.5);
}

TEST_CASE("six ligands may meet at one signal, unless an in-degree is given") {
  data::Dataset shape{"", {}, {"A"}};
  constexpr std::size_t ligands = 12;  // half of them do nothing
  std::vector<Doses> conditions{Doses(ligands)};
  for (std::size_t l = 0; l < ligands; ++l) {
    shape.treatments.push_back({std::string(1, static_cast<char>('K' + l))});
    conditions.emplace_back(ligands)[l] = 1;
  }
  const data::Dataset data =
      measured(shape, conditions, times, [](const Doses& doses, double time) {
        return Doses{rise(std::ranges::max(std::span(doses).first(6)), time, 1)};
      });
  const auto regulators = [&](const Settings& settings) {
    return train(data, settings, 1).members[0].model.edge_count();
  };
  CHECK(regulators({}) == 6);
  CHECK(regulators({.max_in_degree = 4}) == 4);
}

TEST_CASE("a gate that needs three stimuli at once is predicted as it was measured") {
  std::vector<Doses> corners;
  for (const double c : {0, 1, 2, 3, 4, 5, 6, 7})
    corners.push_back({std::fmod(c, 2), std::floor(std::fmod(c, 4) / 2), std::floor(c / 4)});
  const auto truth = [](const Doses& doses, double time) {
    return Doses{rise(doses[0] * doses[1] * doses[2], time, 1)};
  };
  const Ensemble ensemble =
      train(measured({"", {{"K"}, {"L"}, {"M"}}, {"A"}}, corners, times, truth), {}, 20);
  CHECK(predict(ensemble, {1, 1, 1}, {40})(0, 0) == Approx(1000).epsilon(0.1));
  CHECK(predict(ensemble, {1, 1, 0}, {40})(0, 0) == Approx(100).epsilon(0.1));
}
