#include <array>

#include "base/random.hpp"
#include "ode/simd_targets.hpp"
#include "seldom/train/regression.hpp"
#include "support/catch.hpp"

using namespace sigweave;

TEST_CASE("a drive's gain is what a ridge regression on it and on its gated form gains") {
  // One reading an experiment, long after the start: the node is then at its drive's level.
  constexpr std::size_t experiments = 21, drives = 2;
  const ode::Grid grid{experiments, {{0, 1}, {100, 2}}};
  ode::Readings readings{{1, 1, experiments}, {2, 1, experiments}, {2, 1, experiments}};
  LaneTable levels(drives, 3, experiments);
  // The normal equations of the drive taken, the further one, their product, and the readings.
  std::array<std::array<double, 4>, 4> sums{{{2}, {0, 2}, {0, 0, 2}}};
  Random random(3);
  for (std::size_t e = 0; e < experiments; ++e) {
    const double taken = random.uniform(), further = random.uniform();
    for (std::size_t step = 0; step < 3; ++step) {
      levels(0, step)[e] = static_cast<float>(taken);
      levels(1, step)[e] = static_cast<float>(further);
    }
    const float value = readings.values(1, 0)[e] = static_cast<float>(taken * further + 0.1);
    const float weight = readings.weights(1, 0)[e] = 10.F + e;
    const std::array<double, 4> row{taken, further, taken * further, value};
    for (std::size_t i = 0; i < 16; ++i) sums[i / 4][i % 4] += weight * row[i / 4] * row[i % 4];
  }
  // Gauss's elimination leaves the cost in the last corner.
  std::array<double, 3> costs{};
  for (std::size_t k = 0; k < costs.size(); ++k) {
    for (std::size_t i = k + 1; i < 4; ++i) {
      for (std::size_t j = k + 1; j < 4; ++j) sums[i][j] -= sums[i][k] * sums[k][j] / sums[k][k];
    }
    costs[k] = sums[3][3];
  }
  for_each_simd_target([&] {
    const seldom::Gains found = gains_of(
        seldom::Regression{grid, readings, 0, 1, levels, {}, std::array{0UZ}}, std::array{1UZ});
    CHECK(found.gains.at(0) == Approx(costs[0] - costs[2]).epsilon(1e-3));
  });
}
