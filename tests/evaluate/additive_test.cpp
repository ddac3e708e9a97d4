#include <cmath>
#include <vector>

#include "evaluate/comparison.hpp"
#include "evaluate/prediction_score.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::evaluate;

namespace {

constexpr auto drug_kind = data::TreatmentKind::inhibitor;

// For a control and one treated reading, the ridge of 0.3 keeps this share of their difference.
constexpr double kept_share = 0.5 / (0.5 + 0.3);

double level(double dose) { return std::log1p(dose / 0.1) / std::log1p(10 / 0.1); }

// x = 5 + 2 EGF - 3 level(drug) at one time, in so many replicates that the ridge does not count.
data::Dataset adding(const std::vector<std::vector<double>>& conditions) {
  data::Dataset data{.treatments = {{"EGF"}, {"drug", drug_kind}}, .signals = {"x"}};
  for (const std::vector<double>& doses : conditions) {
    const data::Sample sample{30, {5 + 2 * doses[0] - 3 * level(doses[1])}};
    data.experiments.push_back({doses, std::vector(1000, sample)});
  }
  return data;
}

}  // namespace

TEST_CASE("the additive baseline adds single effects, at doses that it has not seen") {
  const data::Dataset training = adding({{0, 0}, {1, 0}, {0, 0.1}, {0, 10}});
  const data::Dataset test = adding({{1, 1}});
  CHECK(additive(training, test)(0, 0) == Approx(7 - 3 * level(1)).epsilon(1e-3));

  const std::vector comparison{compare({test}, test, training, Units::data)};
  const PredictionScore score = score_prediction(comparison);
  CHECK(score.control_rmse == Approx(3 * level(1)));
  CHECK(score.additive_rmse < 0.005);
  CHECK(score.best_baseline_rmse() == score.additive_rmse);
  CHECK(PredictionScore{.plain_mean_rmse = 2, .control_rmse = 1}.best_baseline_rmse() == 1);
}

TEST_CASE("the additive baseline copes with gaps, new times and new treatments") {
  const data::Dataset training{
      .treatments = {{"idle", drug_kind}, {"drug", drug_kind}},
      .signals = {"full", "gap", "late", "never"},
      .experiments = {{{0, 0}, {{10, {1, 4, missing, missing}}, {20, {3, 6, 7, missing}}}},
                      {{0, 5}, {{10, {9, missing, missing, missing}}, {20, {3, 2, 7, missing}}}}}};
  const data::Dataset test{.treatments = {{"drug", drug_kind}, {"new", drug_kind}, {"idle"}},
                           .signals = {"gap", "full", "late", "never", "other"},
                           .experiments = {{{5, 1, 1}, {{0}, {10}, {15}, {99}}}}};
  const Matrix table = additive(training, test);
  const double early = 5 + 4 * kept_share;
  CHECK_THAT(table.column(1), Catch::Matchers::Approx<double>({early, early, (early + 3) / 2, 3}));
  CHECK_THAT(table.column(0),
             Catch::Matchers::Approx<double>({4, 4, 4 - kept_share, 4 - 2 * kept_share}));
  CHECK(table(1, 2) == Approx(7));
  CHECK(is_missing(table(1, 3)));
  CHECK(is_missing(table(1, 4)));
  CHECK(is_missing(additive({}, test)(0, 0)));
}
