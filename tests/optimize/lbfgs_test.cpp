#include "optimize/lbfgs.hpp"

#include <array>
#include <cmath>
#include <vector>

#include "optimize/adam.hpp"
#include "support/catch.hpp"

using sigweave::optimize::lbfgs;

namespace {

/// Rosenbrock's valley in every column, with its minimum at (1, 1).
void rosenbrock(std::span<const float> x, std::span<double> values, std::span<float> gradient) {
  for (std::size_t a = 0, b = values.size(); a < values.size(); ++a, ++b) {
    const double valley = x[b] - double{x[a]} * x[a];
    gradient[a] = static_cast<float>(-400 * valley * x[a] - 2 * (1 - x[a]));
    gradient[b] = static_cast<float>(200 * valley);
    values[a] = 100 * valley * valley + (1 - x[a]) * (1 - x[a]);
  }
}

}  // namespace

TEST_CASE("L-BFGS solves Rosenbrock's valley within its budget") {
  std::size_t calls = 0;
  const auto counted = [&](auto... arguments) {
    ++calls;
    rosenbrock(arguments...);
  };
  std::vector<float> x{-1.2F, 1};
  lbfgs(counted, x, {.max_evaluations = 10});
  CHECK(calls == 10);
  CHECK(lbfgs(counted, x, {.max_evaluations = 1000, .tolerance = 0})[0] < 1e-9);
  CHECK(x[0] == Approx(1).epsilon(1e-4));
  CHECK(calls < 1000);
}

TEST_CASE("searches side by side each reach the minimum, and one that starts there stays") {
  std::vector<float> x{-1.2F, 1, 3, 0, 1, 1, -2, 0.5F};
  for (const double value :
       lbfgs(rosenbrock, x, {.max_evaluations = 1000, .tolerance = 0, .searches = 4})) {
    CHECK(value < 1e-9);
  }
  for (const float coordinate : x) CHECK(coordinate == Approx(1).epsilon(1e-4));
  CHECK(x[1] == 1);
}

TEST_CASE("with the true inverse Hessian, the first step of L-BFGS ends at a bowl's minimum") {
  constexpr std::array steepness{1.F, 1e2F, 1e4F};
  const auto bowl = [&](std::span<const float> x, std::span<double> values,
                        std::span<float> gradient) {
    values[0] = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      gradient[i] = steepness[i] * x[i];
      values[0] += gradient[i] * x[i] / 2;
    }
  };
  const auto newton = [&](std::span<float> slopes) {
    for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] /= steepness[i];
  };
  std::vector<float> x{0.5F, -0.5F, 0.25F}, plain = x;
  CHECK(lbfgs(bowl, x, {.max_evaluations = 2, .precondition = newton})[0] < 1e-9);
  CHECK(lbfgs(bowl, plain, {.max_evaluations = 2})[0] > 1);
}

TEST_CASE("L-BFGS steps back from a rejected point, which does not disturb other searches") {
  const auto barrier = [](std::span<const float> x, std::span<double> values,
                          std::span<float> gradient) {
    for (std::size_t s = 0; s < x.size(); ++s) {
      gradient[s] = x[s] > 0 ? 10 - 1 / x[s] : NAN;
      values[s] = 10.0 * x[s] - std::log(double{x[s]});
    }
  };
  std::vector<float> x{0.5F, -1, 0.09F, 30};
  const std::vector<double> values = lbfgs(barrier, x, {.searches = 4});
  for (const std::size_t s : {0, 2, 3}) CHECK(x[s] == Approx(0.1).epsilon(1e-3));
  CHECK(x[1] == -1);
  CHECK(std::isnan(values[1]));
}

TEST_CASE("Adam descends along coordinates of any steepness, and never ends worse than it began") {
  // The sum of 100^row (x - 1)^2, in two columns.
  const auto bowl = [](std::span<const float> x, std::span<double> values,
                       std::span<float> gradient) {
    values[0] = values[1] = 0;
    for (std::size_t i = 0, steepness = 100; i < x.size(); steepness *= i++ % 2 == 1 ? 100 : 1) {
      gradient[i] = 2.F * steepness * (x[i] - 1);
      values[i % 2] += steepness * std::pow(x[i] - 1, 2);
    }
  };
  std::vector<float> x{0, 1, 2, 1, 0.5F, 1};
  sigweave::optimize::adam(bowl, x, {.evaluations = 60, .searches = 2});
  for (const std::size_t i : {0, 2, 4}) CHECK(x[i] == Approx(1).margin(0.05));
  for (const std::size_t i : {1, 3, 5}) CHECK(x[i] == 1);
}
