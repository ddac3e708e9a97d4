#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "base/statistics.hpp"
#include "optimize/hill_climbing.hpp"
#include "optimize/scatter_search.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::optimize;

namespace {

using Point = std::span<const double>;

Bounds cube(std::size_t size, double low, double high) {
  return {std::vector(size, low), std::vector(size, high)};
}

// The least value of each of these is 0.
double valley(Point x) {
  double sum = 0;
  for (std::size_t i = 1; i < x.size(); ++i) {
    sum += 100 * square(x[i] - square(x[i - 1])) + square(1 - x[i - 1]);
  }
  return sum;
}

double rastrigin(Point x) {
  double sum = 0;
  for (const double v : x) sum += 10 + v * v - 10 * std::cos(2 * std::numbers::pi * v);
  return sum;
}

double ackley(Point x) {
  double squares = 0;
  double cosines = 0;
  for (const double v : x) {
    squares += v * v / x.size();
    cosines += std::cos(2 * std::numbers::pi * v) / x.size();
  }
  return 20 - 20 * std::exp(-0.2 * std::sqrt(squares)) + std::numbers::e - std::exp(cosines);
}

double ellipsoid(Point x) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (i + 1.0) * square(x[i] - 0.3);
  return sum;
}

}  // namespace

TEST_CASE("hill climbing follows a curved valley, and scales to many variables") {
  const Minimum floor = climb(valley, cube(2, -2, 2), std::vector{-1.2, 1.0});
  CHECK(floor.value < 1e-5);
  CHECK(floor.x[0] == Approx(1).margin(0.01));
  CHECK(climb(ellipsoid, cube(50, -1, 1), std::vector(50, -0.5)).value < 1e-6);
}

TEST_CASE("hill climbing keeps to the box and leaves a held variable alone") {
  const Minimum found = climb(ellipsoid, {{0.5, -1, 2}, {1, 1, 2}}, std::vector{7.0, 0.0, 0.0});
  CHECK(found.x[0] == 0.5);
  CHECK(found.x[1] == Approx(0.3).margin(1e-5));
  CHECK(found.x[2] == 2);
  CHECK(climb(ellipsoid, cube(2, 1, 1), std::vector{1.0, 1.0}).evaluations == 1);
}

TEST_CASE("scatter search finds the global minimum of standard functions") {
  Random random(GENERATE(1, 2, 3));
  const ScatterSearchOptions options{.max_evaluations = 100000};
  CHECK(scatter_search(rastrigin, cube(5, -4, 6), random, options).value < 1e-4);
  CHECK(scatter_search(ackley, cube(10, -15, 30), random, options).value < 1e-2);
  CHECK(scatter_search(valley, cube(5, -5, 10), random, options).value < 1e-3);
}

TEST_CASE("a point whose value is not finite is rejected") {
  const auto holed = [](Point x) {
    return x[0] < 0.5 ? missing : x[1] < 0 ? -HUGE_VAL : ellipsoid(x);
  };
  Random random(1);
  CHECK(scatter_search(holed, cube(2, -1, 1), random).value == Approx(0.04).margin(1e-4));
  CHECK(climb(holed, cube(2, -1, 1), std::vector{0.45, 0.9}).value == Approx(0.04).margin(1e-4));

  const Minimum nowhere = scatter_search([](Point) { return missing; }, cube(2, 0, 1), random);
  CHECK(nowhere.value == rejected);
  CHECK(nowhere.x.size() == 2);
}

TEST_CASE("scatter search keeps its budget, uses its start and reports its progress") {
  const std::size_t budget = GENERATE(1, 7, 100, 2000);
  std::size_t calls = 0;
  std::vector<Minimum> history;
  Random random(1);
  const std::vector start(8, 0.01);
  const Minimum found = scatter_search(
      [&](Point x) { return ++calls, rastrigin(x); }, cube(8, -4, 6), random,
      {.max_evaluations = budget, .start = start, .on_improvement = [&](const Minimum& best) {
         history.push_back(best);
       }});
  CHECK(found.evaluations == calls);
  CHECK(calls <= budget);
  CHECK(history.front().x == start);
  CHECK(history.back().value == found.value);
  CHECK(std::ranges::is_sorted(history, {}, &Minimum::evaluations));
}

TEST_CASE("scatter search gives the same bits on any number of threads") {
  const auto search = [](int threads) {
    Minimum found;
    Random random(5);
#pragma omp parallel num_threads(threads)
#pragma omp single
    found = scatter_search(rastrigin, cube(6, -4, 6), random, {.max_evaluations = 1500});
    return found.x;
  };
  CHECK(search(1) == search(3));
}

TEST_CASE("an exception in the objective leaves scatter search") {
  Random random(1);
  const auto failing = [](Point) -> double { throw std::runtime_error("stop"); };
  CHECK_THROWS_WITH(scatter_search(failing, cube(2, 0, 1), random), "stop");
}
