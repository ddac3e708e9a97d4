#include <algorithm>
#include <cmath>
#include <functional>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "smooth/surface.hpp"
#include "support/catch.hpp"

using namespace sigweave;
using namespace sigweave::smooth;

namespace {

/// Two stimuli and four drugs, each given to about half of the experiments.
Design random_design(std::size_t experiments, Random& random) {
  Design design{{true, true, false, false, false, false}, Matrix(experiments, 6)};
  for (double& level : design.levels.flat())
    level = random.chance(0.5) ? 0 : random.uniform(0.2, 1);
  return design;
}

/// The first drug blocks the response to the first stimulus. Nothing else matters.
double truth(std::span<const double> levels, double time) {
  return 2 * levels[0] * (1 - levels[2]) * (1 - std::exp(-time));
}

std::vector<Cell> cells_of(const Design& design) {
  std::vector<Cell> cells;
  for (std::size_t e = 0; e < design.levels.rows(); ++e) {
    for (const double time : {0.5, 1.0, 2.0, 4.0}) cells.push_back({e, time});
  }
  return cells;
}

constexpr double noise = 0.1;

/// Two signals, of which the second is pure noise. A tenth of the readings are missing.
Surface measured(const Design& design, Random& random) {
  const std::vector<Cell> cells = cells_of(design);
  Matrix values(cells.size(), 2), counts = values;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    values(c, 0) = truth(design.levels.row(cells[c].experiment), cells[c].time);
    for (const std::size_t s : {0, 1}) {
      counts(c, s) = random.chance(0.1) ? 0 : 1;
      values(c, s) += counts(c, s) > 0 ? noise * random.normal() : 100;
    }
  }
  return {design, cells, values, counts};
}

}  // namespace

TEST_CASE("with one drug and its additive term alone, the posterior is a Brownian bridge") {
  Design design{{false}, Matrix(2, 1)};
  design.levels(0, 0) = 0.2;
  design.levels(1, 0) = 1;
  Outputs outputs{1, Matrix(1, 2), Matrix(1, 2, 1e6)};
  outputs.values(0, 0) = 1;
  outputs.values(0, 1) = 3;
  Weights weights{Matrix(1, 18), Matrix(1, 1, 2)};
  weights.terms(0, 1) = 1.5;
  const auto [mean, variance] = condition(design, outputs, weights, Matrix(1, 1, 0.4));
  CHECK(mean(0, 0) == Approx(1.5));
  CHECK(variance(0, 0) == Approx(2 * 1.5 * 0.2 * 0.6 / 0.8));

  // The same as a second layer, behind one that says nothing.
  Outputs layers{1, Matrix(2, 2), Matrix(2, 2)};
  std::ranges::copy(outputs.values.row(0), layers.values.row(1).begin());
  std::ranges::copy(outputs.counts.row(0), layers.counts.row(1).begin());
  const Matrix means = condition(design, layers, weights, Matrix(1, 1, 0.4)).mean;
  CHECK(means(0, 0) == 0);
  CHECK(means(1, 0) == Approx(1.5));
}

TEST_CASE("a surface finds what matters, and predicts new experiments with honest doubts") {
  // The larger design is dealt out to several blocks.
  const std::size_t experiments = GENERATE(60, 300);
  Random random(1);
  const Surface surface = measured(random_design(experiments, random), random);
  const Weights weights = surface.learn({});
  CHECK(weights.relevance(0, 2) > 5 * weights.relevance(0, 3));
  CHECK(surface.noise(weights)[0] == Approx(noise).epsilon(0.3));

  const Design fresh = random_design(200, random);
  const std::vector<Cell> cells = cells_of(fresh);
  const Moments guess = surface.at(weights, fresh.levels, cells);
  std::vector<double> errors, of_noise;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    errors.push_back(
        square(guess.mean(c, 0) - truth(fresh.levels.row(cells[c].experiment), cells[c].time)));
    of_noise.push_back(square(guess.mean(c, 1)));
  }
  CHECK(std::sqrt(mean(errors)) < noise);
  CHECK(std::sqrt(mean(of_noise)) < noise / 3);
  CHECK(std::abs(std::log2(mean(errors) / mean(guess.variance.column(0)))) < 2.5);
}

TEST_CASE("a surface is straight between its times, and level beyond them") {
  Random random(2);
  const Design design = random_design(20, random);
  const Surface surface = measured(design, random);
  const std::vector<Cell> cells{{3, 2}, {3, 2.5}, {3, 4}, {3, 90}};
  const Matrix values = surface.at(surface.learn({}), design.levels, cells).mean;
  CHECK(values(1, 0) == Approx(0.75 * values(0, 0) + 0.25 * values(2, 0)));
  CHECK(values(3, 0) == values(2, 0));
}

TEST_CASE("single drugs alone give their pair the sum of their effects") {
  Design design{{false, false}, Matrix(3, 2)};
  design.levels(1, 0) = design.levels(2, 1) = 1;
  const std::vector<Cell> cells = cells_of(design);
  Matrix values(cells.size(), 1);
  for (std::size_t c = 0; c < cells.size(); ++c) values(c, 0) = 5.0 - cells[c].experiment;
  const Surface surface(design, cells, values, Matrix(cells.size(), 1, 1));
  const std::vector<Cell> pair{{0, 2}};
  CHECK(surface.at(surface.learn({}), Matrix(1, 2, 1), pair).mean(0, 0) == Approx(2).margin(0.1));
}
