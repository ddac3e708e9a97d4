#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

#include "base/correlations.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "information/lagged_methods.hpp"
#include "information/mutual_information.hpp"
#include "information/static_methods.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

using namespace sigweave;
using namespace sigweave::information;

namespace {

Matrix table(std::size_t columns, const std::vector<double>& values) {
  Matrix matrix(values.size() / columns, columns);
  std::ranges::copy(values, matrix.flat().begin());
  return matrix;
}

Matrix minet(const std::string& name) {
  std::ifstream file(testing::reference_file("reference/minet/" + name + ".csv"));
  std::vector<double> values;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) values.push_back(std::stod(cell));
  }
  return table(10, values);
}

double largest_difference(const Matrix& a, const Matrix& b) {
  REQUIRE(a.flat().size() == b.flat().size());
  double largest = 0;
  for (std::size_t i = 0; i < a.flat().size(); ++i) {
    REQUIRE(std::isfinite(a.flat()[i]));
    largest = std::max(largest, std::abs(a.flat()[i] - b.flat()[i]));
  }
  return largest;
}

// 0 -> 1 -> 2, each one step later, and 3 on its own.
TimeCourses delayed_chain() {
  constexpr std::size_t steps = 20;
  TimeCourses courses{Matrix(40 * steps, 4)};
  Random random(3);
  for (std::size_t row = 0; row < courses.samples.rows(); ++row) {
    courses.step.push_back(row % steps);
    if (row % steps == 0) continue;
    courses.samples(row, 0) = random.normal();
    courses.samples(row, 1) = courses.samples(row - 1, 0) + 0.3 * random.normal();
    courses.samples(row, 2) = -courses.samples(row - 1, 1) + 0.5 * random.normal();
    courses.samples(row, 3) = random.normal();
  }
  return courses;
}

}  // namespace

TEST_CASE("mutual information and the four static methods match minet", "[reference]") {
  const bool by_frequency = GENERATE(true, false);
  const std::string rule = by_frequency ? "equalfreq" : "equalwidth";
  const Binning binning{by_frequency ? BinningRule::equal_frequency : BinningRule::equal_width};
  const Matrix information = mutual_information(minet("data"), binning);
  CHECK(largest_difference(information, minet("mim_" + rule)) < 1e-12);
  CHECK(largest_difference(clr(information), minet("clr_" + rule)) < 1e-12);
  CHECK(largest_difference(aracne(information), minet("aracne_" + rule)) < 1e-12);
  CHECK(largest_difference(mrnet(information), minet("mrnet_" + rule)) < 1e-12);
  CHECK(largest_difference(mrnetb(information), minet("mrnetb_" + rule)) < 1e-12);
  CHECK(largest_difference(mutual_information(minet("data"), {.bins = 10}),
                           minet("mim_equalfreq_10bins")) < 1e-12);
}

TEST_CASE("a copy shares its whole entropy; constant, missing and independent columns none") {
  const Matrix information = mutual_information(table(5, {0, 5,       1, missing, 0,  //
                                                          0, 5,       1, missing, 1,  //
                                                          1, 7,       1, missing, 0,  //
                                                          1, 7,       1, missing, 1,  //
                                                          1, missing, 1, missing, missing}));
  CHECK(information(0, 1) == Approx(std::numbers::ln2));
  CHECK(information(1, 0) == information(0, 1));
  for (const std::size_t other : {0, 2, 3, 4}) CHECK(information(0, other) == 0);
}

TEST_CASE("a rare dose keeps a bin of its own") {
  std::vector doses(100, 1.0);
  doses[7] = 0;
  CHECK(discretize(doses).levels == 2);
}

TEST_CASE("ARACNE drops the weakest side of a triangle, within its tolerance") {
  const Matrix information = table(3, {0, 1, 0.8, 1, 0, 0.9, 0.8, 0.9, 0});
  CHECK(aracne(information) == table(3, {0, 1, 0, 1, 0, 0.9, 0, 0.9, 0}));
  CHECK(aracne(information, 0.15) == information);
}

TEST_CASE("the lagged methods find the direction of a delayed chain") {
  const auto method = GENERATE(&time_delay_aracne, &mider);
  Matrix scores = method(delayed_chain(), {});
  const double weakest_true = std::min(scores(0, 1), scores(1, 2));
  scores(0, 1) = scores(1, 2) = 0;
  CHECK(weakest_true > std::ranges::max(scores.flat()));
}

TEST_CASE("a variable that was never read regulates nothing") {
  TimeCourses courses = delayed_chain();
  for (std::size_t row = 0; row < courses.step.size(); ++row) courses.samples(row, 3) = missing;
  const Matrix scores = GENERATE(&time_delay_aracne, &mider)(courses, {});
  CHECK(std::ranges::max(scores.row(3)) == 0);
  CHECK(scores(0, 1) > 0);
}

TEST_CASE("every method scores data without information as zero") {
  const std::size_t n = GENERATE(1, 2, 5);
  const TimeCourses flat{Matrix(4, n, 1.0), {0, 1, 0, 1}};
  const Matrix none(n, n);
  for (const auto method : {&clr, &mrnet, &mrnetb}) CHECK(method(none) == none);
  CHECK(correlations(flat.samples) == none);
  CHECK(time_delay_aracne(flat) == none);
  CHECK(mider(flat) == none);
}
