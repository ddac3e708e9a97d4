#include "seldom/predict/substrates.hpp"

#include <cmath>

#include "helpers.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::testing;

TEST_CASE("a drug's substrates are its targets' activated children, and theirs for less") {
  const seldom::Ensemble ensemble{.data = {.signals = {"A", "B", "C", "D", "E", "F"}},
                                  .frame = {.scales = std::vector<seldom::Scale>(6)},
                                  .known = {.edges = {{"A", "B", 2, 1},
                                                      {"B", "C", 2, 0},
                                                      {"C", "D", 2, 1},
                                                      {"A", "E", 2, -1},
                                                      {"A", "F", 1, 1},
                                                      {"B", "A", 2, 1}}}};
  CHECK(substrate_shares(ensemble, {"Ai", data::TreatmentKind::inhibitor, {"A"}}) ==
        std::vector<double>{0, 1, ensemble.recipe.prediction.second_step, 0, 0, 0.25});
}

TEST_CASE("a new drug lowers the prior's substrate of a kinase whose reading never moves") {
  // S raises B and D. A and C are always on, and B needs A as D needs C; only C has had a drug.
  const data::Dataset data =
      measured({.treatments = {{"S"}, {"Ci", data::TreatmentKind::inhibitor, {"C"}}},
                .signals = {"A", "B", "C", "D"}},
               {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {0, 5, 15, 40},
               [](const std::vector<double>& doses, double time) {
                 const double rise = 7 * doses[0] * -std::expm1(-time / 6);
                 return std::vector<double>{5, 1 + rise, 5, 1 + rise * (1 - doses[1])};
               });
  const auto fall_of_b = [&](const data::Network& prior) {
    seldom::Plan plan{data.treatments, {{{{0, {1, 0, 0}}}, {40}}, {{{0, {1, 0, 1}}}, {40}}}};
    plan.treatments.push_back({"Ai", data::TreatmentKind::inhibitor, {"A"}});
    const Matrix levels = forecast(train(data, {.prior = prior}, 12), plan).estimate;
    return std::log2(levels(0, 1) / levels(1, 1));  // truly 3
  };
  CHECK(fall_of_b({.edges = {{"A", "B", 1, 1}, {"C", "D", 1, 1}}}) > fall_of_b({}) + 0.5);
}
