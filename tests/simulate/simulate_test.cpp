#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "simulate/kinase_network.hpp"
#include "simulate/logic.hpp"
#include "simulate/reactions.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::simulate;
using data::TreatmentKind;
using ode::InhibitorForm;

namespace {

// One experiment, read at time 2.
data::Dataset design(std::vector<data::Treatment> treatments, std::vector<double> doses) {
  return {.treatments = std::move(treatments), .experiments = {{std::move(doses), {{2}}}}};
}

std::vector<double> last_reading(const data::Dataset& data, std::size_t experiment = 0) {
  return data.experiments[experiment].samples.back().values;
}

}  // namespace

TEST_CASE("the default kinase study has the stated shape") {
  const Study study = kinase_study({}, GENERATE(1, 2, 3));
  CHECK(study.training.signals.size() == 12);
  CHECK(study.training.experiments.size() == 15);
  CHECK(study.test.experiments.size() == 9);
  CHECK(study.training.experiments[0].samples.size() == 14);
  CHECK(std::ranges::count(study.truth.edges, -1, &data::Edge::sign) == 2);
  for (const std::string& protein : study.training.signals) {
    const auto kinases = std::ranges::count_if(study.truth.edges, [&](const data::Edge& edge) {
      return edge.target == protein && edge.sign == 1;
    });
    CHECK((kinases == 1 || kinases == 2));
  }
  std::set<std::string> treatments;
  for (const auto* part : {&study.training, &study.test}) {
    for (const data::Treatment& treatment : part->treatments) treatments.insert(treatment.name);
  }
  CHECK(treatments.size() == 2 + 4 + 3);
}

TEST_CASE("an inhibitor changes exactly what lies downstream in the true network") {
  const KinaseOptions options{
      .kinetics = GENERATE(Kinetics::michaelis_menten, Kinetics::mass_action, Kinetics::two_site),
      .inhibition = {GENERATE(InhibitorForm::production, InhibitorForm::activity)},
      .noise = {}};
  const Study study = kinase_study(options, 4);
  const std::string target = study.training.treatments[2].targets[0];
  std::set<std::string> downstream;
  if (options.inhibition.form == InhibitorForm::production) downstream.insert(target);
  for (std::size_t depth = 0; depth < options.proteins; ++depth) {
    for (const data::Edge& edge : study.truth.edges) {
      if (edge.source == target || downstream.contains(edge.source)) downstream.insert(edge.target);
    }
  }
  const std::vector control = last_reading(study.training, 2);
  const std::vector inhibited = last_reading(study.training, 5);
  for (std::size_t s = 0; s < control.size(); ++s) {
    const bool changed = std::abs(inhibited[s] / control[s] - 1) > 1e-5;
    CHECK(changed == downstream.contains(study.training.signals[s]));
  }
}

TEST_CASE("pure noise has no edges, and the stated spread") {
  const Study study = kinase_study({.kinetics = Kinetics::none, .replicates = 20}, 1);
  CHECK(study.truth.edges.empty());
  std::vector<double> logs;
  for (const data::Experiment& experiment : study.training.experiments) {
    for (const data::Sample& sample : experiment.samples)
      logs.push_back(std::log(sample.values[0]));
  }
  CHECK(std::sqrt(variance(logs)) == Approx(0.1).epsilon(0.05));
}

TEST_CASE("impossible kinase networks are refused") {
  CHECK_THROWS_AS(kinase_study({.proteins = 5}, 1), InputError);
  CHECK_THROWS_AS(kinase_study({.feedbacks = 500}, 1), InputError);
  CHECK_THROWS_AS(kinase_study({.ligands = 0}, 1), InputError);
  CHECK_THROWS_AS(kinase_study({.doses = 0}, 1), InputError);
  CHECK_THROWS_AS(kinase_study({.off_targets = 12}, 1), InputError);
}

TEST_CASE("mass action matches closed forms") {
  const ReactionNetwork model{{{"E", 3, false}, {"S", 1}, {"P", 0}, {"D", 2}},
                              {{{"E", "S"}, {"E", "P"}, 0.4}, {{"D", "D"}, {}, 0.25}}};
  const data::Dataset plan = design({{"E"}, {"Ei", TreatmentKind::inhibitor, {"E"}}}, {0.5, 1});
  const std::vector values = last_reading(run(model, plan, {InhibitorForm::activity, 0.9}));
  CHECK(values[0] == Approx(std::exp(-0.4 * 1.5 * 0.1 * 2)));
  CHECK(values[1] == Approx(1 - values[0]));
  CHECK(values[2] == Approx(1 / (0.5 + 2 * 0.25 * 2)));
  CHECK(last_reading(run(model, plan, {InhibitorForm::production, 0.9}))[0] ==
        Approx(std::exp(-0.4 * 1.5 * 2)));
  CHECK_THROWS_AS(run(model, design({{"unknown"}}, {1}), {}), InputError);
}

TEST_CASE("gates match closed forms") {
  const LogicNetwork model{{{"and", Gate::all, 0.5}, {"or", Gate::any, 0.5}},
                           {{"a", "and", 1}, {"b", "and", -1}, {"a", "or", 1}, {"b", "or", -1}}};
  const std::vector values = last_reading(run(model, design({{"b"}, {"a"}}, {0.25, 0.5}), {}));
  const double a = 2 * 0.5 / 1.5;
  const double not_b = 1 - 2 * 0.25 / 1.25;
  CHECK(values[0] == Approx(a * not_b * (1 - std::exp(-1))));
  CHECK(values[1] == Approx((1 - (1 - a) * (1 - not_b)) * (1 - std::exp(-1))));
}

TEST_CASE("paths through unmeasured nodes become edges, with the product of their signs") {
  const LogicNetwork model{{{.name = "hidden", .measured = false}, {"x"}, {"y"}},
                           {{"s", "hidden", -1}, {"hidden", "x", -1}, {"x", "y", -1}}};
  CHECK(measured_network(model).edges ==
        std::vector<data::Edge>{{"x", "y", 1, -1}, {"s", "x", 1, 1}});
}
