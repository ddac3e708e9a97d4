// What real benches have: dose curves, off-targets, transient responses, loading errors, outliers.
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "base/statistics.hpp"
#include "simulate/kinase_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::simulate;

namespace {

constexpr std::uint64_t seed = 5;
constexpr double settled = 2000;

// Two receptors under mass action. A steady active share x has the odds x / (1 - x) = u, where
// u = (basal + weight x ligand) x the share that is not blocked.
const KinaseOptions receptors{.proteins = 2,
                              .feedbacks = 0,
                              .kinetics = Kinetics::mass_action,
                              .training_inhibitors = 0,
                              .test_inhibitors = 0};

double odds(KinaseOptions options, const std::vector<data::Treatment>& treatments,
            const std::vector<double>& doses, const std::string& protein, double time = settled) {
  const auto read = [&](double background) {
    options.background = background;
    const data::Dataset made =
        run(options, seed, {.treatments = treatments, .experiments = {{doses, {{time}}}}});
    return made.experiments[0].samples[0].values[locate(made.signals, protein, "signal")];
  };
  const double active = read(0) / (read(1) - read(0));
  return active / (1 - active);
}

std::set<double> doses_of(const data::Dataset& data, std::size_t treatment) {
  std::set<double> doses;
  for (const data::Experiment& each : data.experiments) doses.insert(each.doses[treatment]);
  return doses;
}

// A row a sample.
std::vector<std::vector<double>> log_ratios(data::Dataset changed, const data::Dataset& plain) {
  std::vector<std::vector<double>> ratios;
  for (std::size_t e = 0; e < plain.experiments.size(); ++e) {
    for (std::size_t i = 0; i < plain.experiments[e].samples.size(); ++i) {
      std::vector<double>& row = ratios.emplace_back(changed.experiments[e].samples[i].values);
      for (std::size_t s = 0; s < row.size(); ++s) {
        row[s] = std::log(row[s] / plain.experiments[e].samples[i].values[s]);
      }
    }
  }
  return ratios;
}

}  // namespace

TEST_CASE("the test set has the doses between those of the training set") {
  const Study study = kinase_study({.doses = 4}, seed);
  CHECK(study.training.experiments.size() == 3 + 4 * 4 * 3 + 2 * 3);
  CHECK(study.test.experiments.size() == 3 * 3 + 4 * 3 * 3 + 2 * 3);
  const std::size_t ligand = 1, drug = 2, new_drug = 6;
  CHECK(doses_of(study.training, ligand) == std::set<double>{0, 0.001, 0.01, 0.1, 1});
  CHECK(doses_of(study.training, drug) == doses_of(study.training, ligand));
  CHECK(study.test.treatments[drug] == study.training.treatments[drug]);
  CHECK(doses_of(study.test, drug) == std::set<double>{0, 0.003162278, 0.03162278, 0.3162278});
  CHECK(doses_of(study.test, ligand).contains(0.03162278));
  CHECK(doses_of(study.test, new_drug) == std::set<double>{0, 1});
}

TEST_CASE("a ligand drives its receptor by d / (d + its half-dose)") {
  KinaseOptions options = receptors;
  options.doses = 2;
  const std::vector<data::Treatment> ligands{{"L1"}, {"L2"}};
  const std::vector<Action> truth = actions(options, seed, ligands);
  CHECK(truth[0].half_dose != truth[1].half_dose);
  const auto drive = [&](const KinaseOptions& network, double dose) {
    return odds(network, ligands, {0, dose}, truth[1].target) -
           odds(network, ligands, {0, 0}, truth[1].target);
  };
  const double full = drive(receptors, 1);
  CHECK(drive(options, truth[1].half_dose) == Approx(full / 2).epsilon(1e-4));
  CHECK(drive(options, 9 * truth[1].half_dose) == Approx(0.9 * full).epsilon(1e-4));
}

TEST_CASE("an inhibitor blocks its target and its off-target along its curve") {
  KinaseOptions options = receptors;
  options.doses = 2;
  options.off_targets = 1;
  const std::vector<data::Treatment> treatments{
      {"drug", data::TreatmentKind::inhibitor, {"P2"}}, {"L1"}, {"L2"}};
  const std::vector<Action> truth = actions(options, seed, treatments);
  CHECK(truth[0].target == "P2");
  CHECK(truth[0].strength == 0.95);
  CHECK(truth[1].target == "P1");
  CHECK(truth[1].strength / 0.95 == Approx(0.5).margin(0.2));
  for (const Action& action : std::span(truth).first(2)) {
    CHECK(odds(options, treatments, {3 * action.half_dose, 1, 1}, action.target) /
              odds(options, treatments, {0, 1, 1}, action.target) ==
          Approx(1 - 0.75 * action.strength).epsilon(1e-4));
  }
}

TEST_CASE("a receptor's drive fades from the time when its ligand comes") {
  KinaseOptions options = receptors;
  options.switch_off = 2e4;  // so slow that the receptor keeps up
  options.pre_incubation = GENERATE(0, 1e4);
  const std::vector<data::Treatment> ligand{{"L1"}};
  const Action truth = actions(options, seed, ligand)[0];
  const double rest = odds(receptors, ligand, {0}, truth.target);
  const double full = odds(receptors, ligand, {1}, truth.target) - rest;
  for (const double lifetimes : {1, 2}) {
    CHECK(odds(options, ligand, {1}, truth.target, lifetimes * truth.switch_off) - rest ==
          Approx(full * std::exp(-lifetimes)).epsilon(0.005));
  }
}

TEST_CASE("a sample's signals share its loading error") {
  const Study plain = kinase_study({.replicates = 20}, seed);
  const Study loaded =
      kinase_study({.replicates = 20, .noise = {.log_normal = 0.1, .loading = 0.3}}, seed);
  for (const auto part : {&Study::training, &Study::test}) {
    std::vector<double> errors;
    double largest_spread = 0;
    for (const std::vector<double>& row : log_ratios(loaded.*part, plain.*part)) {
      errors.push_back(row[0]);
      largest_spread = std::max(largest_spread, variance(row));
    }
    CHECK(largest_spread < 1e-20);
    CHECK(std::sqrt(variance(errors)) == Approx(0.3).epsilon(0.06));
  }
}

TEST_CASE("outliers are the stated share of the training readings, and the rest are unchanged") {
  const Study plain = kinase_study({.replicates = 20}, seed);
  const Study spoilt =
      kinase_study({.replicates = 20, .noise = {.log_normal = 0.1, .outliers = 0.05}}, seed);
  std::vector<double> signs, factors;
  for (const std::vector<double>& row : log_ratios(spoilt.training, plain.training)) {
    for (const double ratio : row) {
      if (ratio == 0) continue;
      signs.push_back(std::copysign(1, ratio));
      factors.push_back(std::exp(std::abs(ratio)));
    }
  }
  CHECK(factors.size() == Approx(0.05 * 15 * 7 * 20 * 12).epsilon(0.1));
  CHECK(mean(signs) == Approx(0).margin(0.1));
  CHECK(std::ranges::min(factors) == Approx(5).epsilon(0.03));
  CHECK(std::ranges::max(factors) == Approx(100).epsilon(0.03));
  CHECK(spoilt.test.measured_values(0) == plain.test.measured_values(0));
}

TEST_CASE("doses, off-targets and switching off go with hidden proteins and blocked activity") {
  KinaseOptions options{.hidden = 2,
                        .kinetics = GENERATE(Kinetics::michaelis_menten, Kinetics::two_site),
                        .inhibition = {ode::InhibitorForm::activity},
                        .pre_incubation = 30};
  const data::Network network = kinase_study(options, seed).truth;
  options.doses = 3;
  options.off_targets = 2;
  options.switch_off = 10;
  options.times = {0, 10, settled};
  options.pre_incubation = settled;
  const Study study = kinase_study(options, seed);
  CHECK(study.truth.edges == network.edges);
  CHECK(study.training.signals.size() == 10);
  // Every response passes, and leaves the state that the inhibitor had set before the ligands.
  double peak = 0, end = 0;
  for (const data::Experiment& experiment : study.exact_test.experiments) {
    for (std::size_t s = 0; s < 10; ++s) {
      const auto change = [&](std::size_t i) {
        return std::abs(experiment.samples[i].values[s] / experiment.samples[0].values[s] - 1);
      };
      peak = std::max(peak, change(1));
      end = std::max(end, change(2));
    }
  }
  CHECK(peak > 1);
  CHECK(end < 1e-4);
}
