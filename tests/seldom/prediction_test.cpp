#include <algorithm>
#include <array>
#include <cmath>

#include "cascade.hpp"
#include "evaluate/next_experiments.hpp"
#include "helpers.hpp"
#include "seldom/advice/candidates.hpp"
#include "seldom/advice/disagreement.hpp"
#include "seldom/extrapolation.hpp"
#include "seldom/screen.hpp"
#include "simulate/kinase_network.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::seldom;
using namespace sigweave::testing;

namespace {

/// The training treatments, and an inhibitor of one more signal.
Plan with_inhibitor_of(const Ensemble& ensemble, const std::string& target) {
  Plan plan{ensemble.data.treatments};
  plan.treatments.push_back({"new", data::TreatmentKind::inhibitor, {target}});
  return plan;
}

double largest_gap(std::span<const double> a, std::span<const double> b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

/// Settings under which the data weigh as they do on real cells.
Settings doubtful(double pre_incubation = 0) {
  Settings settings{.pre_incubation = pre_incubation};
  settings.recipe.prediction.agreement = {2, 2};
  settings.recipe.prediction.firmness = 1e6;
  return settings;
}

}  // namespace

TEST_CASE("a member learns nothing from the experiments that it leaves out") {
  const data::Dataset data = simulate::kinase_study({}, 1).training;
  const Training training(data, {});
  for (const Bag& bag : training.frame().bags) {
    for (std::size_t t = 0; t < data.treatments.size(); ++t) {
      double kept = 0;
      for (std::size_t e = 0; e < bag.left_out.size(); ++e)
        kept += bag.left_out[e] ? 0 : data.experiments[e].doses[t];
      CHECK((kept == 0) == std::cmp_equal(t, bag.drug));
    }
  }
  // Responses that are dealt out at random can be fitted, but not predicted.
  data::Dataset shuffled = data;
  Random random(1);
  for (std::size_t e = data.experiments.size(); e > 1; --e)
    std::swap(shuffled.experiments[e - 1].samples, shuffled.experiments[random.below(e)].samples);
  const auto ratio = [](const data::Dataset& training_data) {
    const SelfCheck check = train(training_data, {}, 15).blend.value().on_experiments;
    return check.rmse / check.best_baseline_rmse();
  };
  CHECK(ratio(data) < 0.7);
  CHECK(ratio(shuffled) > 0.85);
}

TEST_CASE("bands nest, and cover new readings as often as they say") {
  const simulate::Study study = simulate::kinase_study({.test_inhibitors = 0, .doses = 3}, 2);
  const Forecast result = forecast(train(study.training, {}, 15), plan_of(study.test));
  const Observations readings = observe(study.test, std::vector<Scale>(study.test.signals.size()));
  std::array<std::vector<double>, 3> covered;
  for (std::size_t e = 0; e < study.test.experiments.size(); ++e) {
    for (std::size_t i = 0; const data::Sample& sample : study.test.experiments[e].samples) {
      const std::size_t row = readings.first_row[e] + i++ / 2;
      for (std::size_t s = 0; s < sample.values.size(); ++s) {
        const auto& [inner, middle, outer] = result.bands;
        REQUIRE(std::ranges::is_sorted(std::array{
            outer.lower(row, s), middle.lower(row, s), inner.lower(row, s), result.estimate(row, s),
            inner.upper(row, s), middle.upper(row, s), outer.upper(row, s)}));
        for (std::size_t b = 0; b < covered.size(); ++b)
          covered[b].push_back(result.bands[b].lower(row, s) < sample.values[s] &&
                                       sample.values[s] < result.bands[b].upper(row, s)
                                   ? 1
                                   : 0);
      }
    }
  }
  CHECK(mean(covered[0]) == Approx(0.2).margin(0.08));
  CHECK(mean(covered[1]) == Approx(0.6).margin(0.12));
  CHECK(mean(covered[2]) == Approx(0.95).margin(0.04));
}

TEST_CASE("one experiment has one prediction, which is continuous in dose and time") {
  const double before = GENERATE(0, 10);
  const Ensemble ensemble =
      train(Cascade{.noise = 0.05, .pre_incubation = before}.training(), doubtful(before));
  Plan plan = with_inhibitor_of(ensemble, "B");
  const auto predicted = [&](std::vector<Dosing> schedule, double time = 8) {
    plan.trials = {{std::move(schedule), {time}}};
    return forecast(ensemble, plan).estimate;
  };
  const Matrix plain = predicted({{0, {0.4, 1, 0.5}}});
  const auto gap_to_plain = [&](const Matrix& other) {
    return largest_gap(plain.flat(), other.flat());
  };
  if (before > 0) {
    CHECK(gap_to_plain(predicted({{-before, {0, 1, 0.5}}, {0, {0.4, 1, 0.5}}})) < 1e-5);
    CHECK(gap_to_plain(predicted({{-before - 1e-3, {0, 1, 0.5}}, {1e-3, {0.4, 1, 0.5}}})) < 2e-3);
  }
  CHECK(gap_to_plain(predicted({{0, {0.4, 1, 0.5}}, {3, {0.4, 1, 0.5}}})) < 1e-5);
  CHECK(gap_to_plain(predicted({{0, {0.4, 1, 0.5}}, {3, {0.4001, 0.9999, 0.5}}})) < 2e-3);
  CHECK(gap_to_plain(predicted({{0, {0.4001, 0.9999, 0.5}}})) < 2e-3);
  CHECK(gap_to_plain(predicted({{0, {0.4, 1, 0.5}}}, 8.001)) < 2e-3);
  CHECK(gap_to_plain(predicted({{0, {1, 0, 0}}})) > 0.1);
  CHECK(largest_gap(predicted({{0, {1, 0, 0}}}).flat(), predicted({{0, {1, 0, 1e-4}}}).flat()) <
        2e-3);
}

TEST_CASE("a new drug borrows from tried ones only if its target regulates something") {
  const Ensemble ensemble = train(Cascade().training(), doubtful());
  const auto effects_of = [&](const std::string& target, Estimate estimate) {
    Plan plan = with_inhibitor_of(ensemble, target);
    plan.trials = {{{{0, {1, 0, 1}}}, {32}}};
    return forecast_changes(ensemble, with_controls(plan), estimate).estimate;
  };
  const Matrix of_leaf = effects_of("C", Estimate::best);
  CHECK(std::abs(of_leaf(0, 0)) + std::abs(of_leaf(0, 1)) < 0.02);
  // The mechanism's share alone would give half of the members' effect.
  CHECK(effects_of("A", Estimate::best)(0, 1) < 0.9 * effects_of("A", Estimate::raw)(0, 1));
}

TEST_CASE("a signal that lacks time zero, or all else, is not drawn to a level it never had") {
  const bool lacks_start = GENERATE(true, false);
  data::Dataset data = Cascade().training();
  data.signals.emplace_back("flat");
  Random random(1);
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples)
      sample.values.push_back((sample.time == 0) == lacks_start ? missing
                                                                : 5 + 0.1 * random.normal());
  }
  const Matrix course = predict(train(data, doubtful()), {0, 0}, {0, 0.5, 32});
  for (const double level : course.column(3))
    CHECK(level == Approx(course(lacks_start ? 2 : 0, 3)).margin(0.06));
}

TEST_CASE("a new drug's full dose is 1 in any unit, and so is any dose over the largest") {
  const auto predicted = [](double unit, const std::vector<Dosing>& schedule) {
    data::Dataset data = Cascade().training();
    data.experiments[4].doses[1] = 0.1;
    for (data::Experiment& experiment : data.experiments) experiment.doses[1] *= unit;
    const Ensemble ensemble = train(data, doubtful());
    Plan plan = with_inhibitor_of(ensemble, "B");
    plan.trials = {{schedule, {32}}};
    return forecast(ensemble, plan).estimate;
  };
  const Matrix full = predicted(1, {{0, {1, 0, 1}}});
  CHECK(largest_gap(full.flat(), predicted(1024, {{0, {1, 0, 1}}}).flat()) < 1e-3);
  CHECK(largest_gap(full.flat(), predicted(1024, {{0, {1, 0, 9}}, {5, {3, 0, 9}}}).flat()) < 1e-3);
}

TEST_CASE("members that left a response out do not stretch its band down to the control") {
  const auto truth = [](const std::vector<double>& doses, double time) {
    return std::vector{100 + (time > 0 ? 500 * doses[0] * (1 - doses[1]) : 0)};
  };
  const data::Treatment drug{"D", data::TreatmentKind::inhibitor};
  const Ensemble ensemble = train(
      measured({"", {{"L"}, drug}, {"A"}}, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {0, 5, 30}, truth), {},
      20);
  const Band band =
      forecast(ensemble, {ensemble.data.treatments, {{{{0, {1, 0}}}, {30}}}}).bands.back();
  CHECK(band.lower(0, 0) > 2 * 100);
  CHECK(band.upper(0, 0) < 2 * 600);
}

TEST_CASE("a screen's effect is the predicted change") {
  data::Dataset data = Cascade().training();
  data.signals.emplace_back("unread");
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) sample.values.push_back(missing);
  }
  const Ensemble ensemble = train(data, doubtful());
  const auto inhibitor = [](const std::string& signal, double dose = 1) {
    return Candidate{{signal, data::TreatmentKind::inhibitor, {signal}}, dose};
  };
  CHECK(
      run_screen(ensemble, {{{2, 1}}, {inhibitor("A"), inhibitor("unread")}, {{1, 0}}, {8}, false})
          .back()
          .effect.estimate == 0);
  const Screen screen{
      .readouts = {{2, 1}, {1, -1}},
      .candidates = {inhibitor("A"), inhibitor("B", 0.5), {data.treatments[1], 0.7}},
      .conditions = {{1, 0}, {0.4, 0}},
      .times = {8, 32},
      .best = 2};
  const std::vector<Hit> hits = run_screen(ensemble, screen);
  REQUIRE(hits.size() == 5);  // the data's drug is not paired with another of its target
  double chances = 0;
  for (const Hit& hit : hits) {
    Plan plan{{data.treatments[0], data.treatments[1], screen.candidates[0].drug,
               screen.candidates[1].drug}};
    for (std::vector<double> doses : screen.conditions) {
      doses.resize(4);
      for (const std::optional<std::size_t> c : {hit.first, hit.second}) {
        if (c) doses[*c == 2 ? 1 : 2 + *c] = screen.candidates[*c].dose;
      }
      plan.trials.push_back({{{0, doses}}, screen.times});
    }
    const Forecast changes = forecast_changes(ensemble, with_controls(plan));
    const double c = mean(changes.estimate.column(2)), b = mean(changes.estimate.column(1));
    CHECK(hit.changes[0] == Approx(c).margin(1e-3));
    CHECK(hit.changes[1] == Approx(b).margin(1e-3));
    const std::vector<Scale>& scales = ensemble.frame.scales;
    CHECK(hit.effect.estimate ==
          Approx((c / scales[2].span - b / scales[1].span) / 2).margin(1e-3));
    CHECK(hit.effect.lower < hit.effect.estimate);
    chances += hit.chance;
  }
  CHECK(chances == Approx(2));
  CHECK(hits.front().chance > hits.back().chance + 0.3);
}

TEST_CASE("a screen offers drugs and proteins, and neither sites nor phenotypes") {
  using data::TreatmentKind;
  Ensemble ensemble{.data = {.treatments = {{"L"}, {"D", TreatmentKind::inhibitor, {"MEK"}}},
                             .signals = {"AKT_pS473", "AKT_pT308", "GSK3_pS9", "MEK", "S6_pS235",
                                         "S6_pS240", "viability"},
                             .experiments = {{{1, 2}, {{5}}}, {{1, 8}, {{5}}}}}};
  ensemble.frame.states = ensemble.data.signals;
  const Candidate akt{{"AKT", TreatmentKind::inhibitor, {"AKT_pS473", "AKT_pT308"}}},
      gsk3{{"GSK3", TreatmentKind::inhibitor, {}, {"GSK3_pS9"}}},
      mek{{"MEK", TreatmentKind::inhibitor, {"MEK"}}};
  const data::Treatment& drug = ensemble.data.treatments[1];
  const auto offered = [&](const Offer& offer) {
    return usual_screen(ensemble, {{4}}, offer).candidates;
  };
  CHECK(offered({}) == std::vector<Candidate>{{drug, 8}, akt, gsk3});
  CHECK(offered({.drugs = false}) == std::vector{akt, gsk3, mek});
  CHECK(offered({.new_inhibitors = false, .doses = {1, 3}}) ==
        std::vector<Candidate>{{drug, 1}, {drug, 3}});
}

TEST_CASE("a shortlist keeps the experiment that the members disagree about") {
  // Only the last of many sources regulates anything, and only in every other member.
  constexpr std::size_t signals = 100;
  Ensemble ensemble{.data = {.treatments = {{"L"}}, .experiments = {{{1}, {{5}}}}}};
  for (std::size_t s = 0; s < signals; ++s)
    ensemble.data.signals.push_back("S" + std::to_string(s));
  ensemble.frame = {.states = ensemble.data.signals,
                    .inputs = {"L"},
                    .cues = {{.input = 0, .targeted = false}},
                    .scales = std::vector<Scale>(signals),
                    .noise = std::vector(signals, 0.1),
                    .initial = Matrix(1, signals, 0.5)};
  for (std::size_t m = 0; m < 16; ++m) {
    ode::Model model{std::vector<ode::Node>(signals)};
    if (m % 2 == 0) model.nodes[0] = {{{signals - 1, 1, 1e3}}, {0, 1}};
    ensemble.members.push_back({m, model});
  }
  data::Dataset candidates =
      evaluate::untried_experiments(ensemble.data, ensemble.data.signals, {5});
  const data::Experiment telling = candidates.experiments.back();
  candidates.experiments.insert(candidates.experiments.begin(), 800, candidates.experiments[0]);
  REQUIRE(telling.doses.back() == 1);

  const std::vector<Matrix> each = disagreements(ensemble, candidates, 1, Scrutiny::shortlist);
  const std::vector<evaluate::Suggestion> ranking = evaluate::rank_experiments(each, 1);
  REQUIRE(ranking.size() == candidates.experiments.size());
  CHECK(ranking[0].candidate == ranking.size() - 1);
  CHECK(ranking[0].information > 1);
  CHECK(ranking[199].information < 0.01);
  CHECK(is_missing(ranking[200].information));
}

TEST_CASE("a new drug takes away the activity of a protein whose site inhibits it") {
  const auto form = GENERATE(ode::InhibitorForm::production, ode::InhibitorForm::activity);
  Ensemble ensemble = train(Cascade().training(), {}, 1);
  ode::Model& model = ensemble.members[0].model = {Cascade().model().nodes, {{1, 0, form, 0.8}}};
  ensemble.members[0].bag = -1;
  Plan plan{ensemble.data.treatments, {{{{0, {0, 0, 0}}}, {200}}, {{{0, {0, 0, 0.5}}}, {200}}}};
  plan.treatments.push_back({"new", data::TreatmentKind::inhibitor, {}, {"B"}});
  const Matrix steady = seldom::simulate(ensemble, ensemble.members[0], plan);

  const bool blocks = form == ode::InhibitorForm::activity;
  const double left = 1 - 0.8 * 0.5, b = blocks ? steady(0, 1) : 1 - left * (1 - steady(0, 1));
  const double h = ode::hill(model.nodes[2].regulators[0], b);
  CHECK(steady(1, 1) == Approx(b).margin(1e-4));
  CHECK(steady(1, 2) == Approx(std::lerp(0.9, 0.05, blocks ? 1 - left * (1 - h) : h)).margin(1e-4));
  CHECK(steady(1, 2) < steady(0, 2) - 0.1);
}

TEST_CASE("each kind of extrapolation is told apart") {
  data::Dataset data = Cascade().training();
  data.experiments.resize(4);  // the drug never meets the ligand
  Plan plan{Cascade().measure({}).treatments};
  const auto kinds = [&](std::vector<Dosing> schedule, double time) {
    plan.trials = {{std::move(schedule), {time}}};
    const Extrapolation row = extrapolations(data, plan, 0).front();
    return std::vector{row.new_drug, row.new_combination, row.dose, row.time};
  };
  CHECK(kinds({{0, {0.7, 0, 0}}}, 3) == std::vector{false, false, false, false});
  CHECK(kinds({{0, {1, 0, 1}}}, 3) == std::vector{true, false, false, false});
  CHECK(kinds({{0, {1, 1, 0}}}, 3) == std::vector{false, true, false, false});
  CHECK(kinds({{0, {1, 0, 0}}, {2, {0.4, 0, 0}}}, 3) == std::vector{false, true, false, false});
  CHECK(kinds({{0, {0.1, 0, 0}}}, 3) == std::vector{false, false, true, false});
  CHECK(kinds({{0, {1, 0, 0}}}, 33) == std::vector{false, false, false, true});
}

TEST_CASE("the intervals of a drug's effects hold zero where it does nothing") {
  data::Dataset design{.treatments = {{"S"}, {"Di", data::TreatmentKind::inhibitor, {"D"}}},
                       .signals = {"D"}};
  for (const char* name : {"A", "B", "C", "E", "F", "G"}) design.signals.emplace_back(name);
  const data::Dataset data = measured(
      design, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {0, 5, 10, 20, 40},
      [](const std::vector<double>& doses, double time) {
        std::vector<double> levels{1 + 3 * doses[0] * (1 - doses[1]) * -std::expm1(-time / 5)};
        for (const double tau : {2, 4, 7, 11, 16, 25})
          levels.push_back(1 + 3 * doses[0] * -std::expm1(-time / tau));
        return levels;
      });
  const seldom::Ensemble ensemble = train(data, {}, 24);
  const seldom::Plan plan{data.treatments, {{{{0, {1, 1}}}, {5, 10, 20, 40}}}};
  const seldom::Band band = forecast_changes(ensemble, with_controls(plan)).bands.back();
  int held = 0;
  for (std::size_t row = 0; row < 4; ++row) {
    CHECK(band.upper(row, 0) < -0.5);  // truly -1.5 to -2
    for (std::size_t s = 1; s < 7; ++s)
      held += band.lower(row, s) <= 0 && 0 <= band.upper(row, s) ? 1 : 0;
  }
  CHECK(held >= 22);
}
