#include <cmath>
#include <vector>

#include "data/treatments.hpp"
#include "evaluate/bootstrap.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/folds.hpp"
#include "evaluate/hpn_dream.hpp"
#include "evaluate/next_experiments.hpp"
#include "evaluate/prediction_score.hpp"
#include "evaluate/shared_edges.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::evaluate;
using Values = std::vector<double>;
using Names = std::vector<std::string>;

namespace {

constexpr auto inhibitor = data::TreatmentKind::inhibitor;

// EGF alone, EGF with each of two drugs, and TNF. Every one starts from 1.
data::Dataset training() {
  const auto experiment = [](Values doses, double last) {
    return data::Experiment{std::move(doses), {{0, {1}}, {10, {last}}}, data::TimeZero::common};
  };
  return {.treatments = {{"xi", inhibitor, {"x"}}, {"EGF"}, {"TNF"}, {"drug", inhibitor}},
          .signals = {"x"},
          .experiments = {experiment({0, 1, 0, 0}, 9), experiment({20, 1, 0, 0}, 2),
                          experiment({0, 1, 0, 1}, 4), experiment({0, 0, 1, 0}, 25)}};
}

Array2<float> column(const Values& values) {
  Array2<float> table(values.size(), 1);
  std::ranges::copy(values, table.flat().begin());
  return table;
}

}  // namespace

TEST_CASE("the plain mean and the control match by name, and interpolate") {
  const data::Dataset test{
      .treatments = {{"new", inhibitor}, {"EGF"}},
      .signals = {"x"},
      .experiments = {{{1, 1}, {{5, {0}}, {10, {0}}, {99, {0}}}}, {{1, 0}, {{10, {0}}}}}};
  CHECK(plain_mean(training(), test).column(0) == Values{3, 5, 5, 10});
  CHECK(control(training(), test).column(0) == Values{5, 9, 9, 17});
}

TEST_CASE("a prediction and its baselines are scored on the same readings") {
  data::Dataset predicted = training();
  predicted.experiments.pop_back();
  predicted.experiments[0].samples[1].values = {36};
  const std::vector both{compare({predicted}, training(), training(), Units::log2)};
  const PredictionScore score = score_prediction(both);
  CHECK(score.readings == 4);  // three at time 10, and the one baseline
  CHECK(score.unpredicted == 1);
  CHECK(score.rmse == Approx(std::sqrt(4.0 / 4)));
  CHECK(score.control_rmse == Approx(std::hypot(std::log2(4.5), std::log2(2.25)) / std::sqrt(4)));
  CHECK(is_missing(score.band.coverage));
}

TEST_CASE("a fold that is left out leaves no trace in the training set") {
  const Folds folds = folds_of(training(), LeaveOut::inhibitor, Names{"x"});
  CHECK(folds.unusable == Names{"drug"});
  REQUIRE(folds.usable.size() == 1);
  const auto [kept, test] = split(training(), folds.usable[0]);
  CHECK(data::names_of(kept.treatments) == Names{"EGF", "TNF", "drug"});
  CHECK(kept.measured_values(0) == Values{1, 9, 1, 4, 1, 25});
  CHECK(data::names_of(test.treatments) == Names{"EGF", "TNF", "drug", "xi"});
  CHECK(test.experiments.at(0).doses == Values{1, 0, 0, 1});
  CHECK(test.measured_values(0) == Values{2});

  CHECK(folds_of(training(), LeaveOut::experiment, Names{"x"}).unusable ==
        Names{"EGF + drug", "TNF"});
}

TEST_CASE("untried experiments leave out those that were run") {
  const data::Dataset untried = untried_experiments(training(), Names{"x", "y"}, {0, 5});
  Names conditions;
  for (const data::Experiment& each : untried.experiments) {
    conditions.push_back(data::condition_name(untried.treatments, each.doses));
  }
  CHECK(conditions == Names{"xi=20 + TNF", "TNF + drug", "TNF + yi", "EGF + yi"});
}

TEST_CASE("a batch passes over an experiment that repeats another") {
  // The first two ask the members the same question; the third is weaker, but independent.
  const std::vector each{disagreement(column({3, 3, -3, -3})), disagreement(column({2, 2, -2, -2})),
                         disagreement(column({6, 4, 6, 4})),
                         disagreement(column({1, missing, 2, 3}))};
  const std::vector<Suggestion> ranking = rank_experiments(each, 2);
  CHECK(ranking[0].candidate == 0);
  CHECK(ranking[0].information == Approx(std::log2(1 + 36.0 / 3) / 2));
  CHECK(ranking[1].candidate == 2);
  CHECK(ranking[1].added == Approx(std::log2(1 + 4.0 / 3) / 2));
  CHECK(ranking[2].candidate == 1);
  CHECK(is_missing(ranking[2].added));
  CHECK(ranking[3].information == 0);
}

TEST_CASE("runs share an edge, or differ in it, only where both measure it") {
  const data::Network first{
      {"a", "b", "c", "d"},
      {{"a", "b", 2, 1}, {"b", "a", 2, 1}, {"a", "c", 2}, {"c", "a", 3}, {"a", "d", 2}}};
  const data::Network second{{"a", "b", "c"},
                             {{"a", "b", 1, 0}, {"b", "a", 1, -1}, {"c", "a", 0.9}}};
  std::vector<Agreement> agreements;
  Names edges;
  for (const SharedEdge& edge :
       compare_networks(std::vector<CalledNetwork>{{first, 1}, {second, 1}})) {
    edges.push_back(edge.source + edge.target);
    agreements.push_back(edge.agreement);
  }
  using enum Agreement;
  CHECK(edges == Names{"ab", "ba", "ac", "ad", "ca"});
  CHECK(agreements == std::vector{shared, opposite, differs, unclear, unclear});
}

TEST_CASE("a descendant scores its widest path, which no dropped antibody may carry") {
  const Names antibodies{"mTOR_pS2448", "a", "b", "c", "TAZ_pS89"};
  const data::Network network{antibodies,
                              {{"mTOR_pS2448", "a", 0.9},
                               {"a", "b", 0.5},
                               {"mTOR_pS2448", "c", 0.4},
                               {"mTOR_pS2448", "TAZ_pS89", 1},
                               {"TAZ_pS89", "c", 1}}};
  CHECK(hpn_dream::descendant_auroc(network, antibodies, Values{0, 1, 1, 0, missing}) == 1);
  CHECK(hpn_dream::descendant_auroc(network, antibodies, Values{0, 1, 0, 1, missing}) == 0.75);
}

TEST_CASE("ensemble sizes rise to the whole") {
  CHECK(ensemble_sizes(1) == std::vector<std::size_t>{1});
  CHECK(ensemble_sizes(30) == std::vector<std::size_t>{1, 2, 5, 10, 20, 30});
  CHECK(resample(9, 20, 1) != resample(9, 20, 2));
}
