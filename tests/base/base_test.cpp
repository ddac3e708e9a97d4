#include <vector>

#include "base/clustering.hpp"
#include "base/correlations.hpp"
#include "base/matrix.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "base/urn.hpp"
#include "support/catch.hpp"

using namespace sigweave;

TEST_CASE("a random stream depends on its seed, stream and substream alone") {
  CHECK(Random(1, 2, 3).bits() == Random(1, 2, 3).bits());
  CHECK(Random(1, 2, 3).bits() != Random(2, 2, 3).bits());
  CHECK(Random(1, 2, 3).bits() != Random(1, 3, 3).bits());
  CHECK(Random(1, 2, 3).bits() != Random(1, 2, 4).bits());
}

TEST_CASE("random draws have the moments of their laws") {
  Random random(7);
  const auto check_moments = [](auto draw, double expected_mean, double expected_variance) {
    std::vector<double> values(100000);
    for (double& value : values) value = static_cast<double>(draw());
    CHECK(mean(values) == Approx(expected_mean).margin(0.02));
    CHECK(variance(values) == Approx(expected_variance).epsilon(0.04));
  };
  check_moments([&] { return random.uniform(); }, 0.5, 1.0 / 12);
  check_moments([&] { return random.normal(); }, 0, 1);
  check_moments([&] { return random.gamma(0.4); }, 0.4, 0.4);
  check_moments([&] { return random.gamma(3); }, 3, 3);
  check_moments([&] { return random.weighted(std::vector<double>{1, 0, 3}); }, 1.5, 0.75);
}

TEST_CASE("statistics pass over missing values") {
  const std::vector<double> values{4, missing, 1, 2, 3};
  CHECK(mean(values) == 2.5);
  CHECK(variance(values) == Approx(5.0 / 3));
  CHECK(median(values) == 2.5);
  CHECK(quantile(values, 0.25) == 1.75);
  CHECK(quantile(values, 1) == 4);
  CHECK(is_missing(median({missing})));
  CHECK(correlation(values, std::vector<double>{-8, 5, -2, -4, -6}) == Approx(-1));
  CHECK(correlation(values, std::vector<double>(5, 0.1)) == 0);
}

TEST_CASE("an urn makes successive weighted draws, and runs out") {
  Random random(3);
  const auto draw = [&](const Urn& urn, std::size_t count) {
    std::vector<std::uint32_t> drawn;
    urn.draw(count, random, drawn);
    return drawn;
  };
  // Beside a weight that takes nearly every try, the others come from an urn of what is left.
  const double heavy = GENERATE(0.0, 1e30);
  const std::size_t skipped = heavy > 0 ? 1 : 0;
  const std::vector<double> weights{1, 0, 6, 3, missing, heavy};
  const Urn urn(weights);
  constexpr int trials = 40000;
  Matrix pairs(weights.size(), weights.size());
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<std::uint32_t> drawn = draw(urn, skipped + 2);
    pairs(drawn.at(skipped), drawn.at(skipped + 1)) += 1.0 / trials;
  }
  for (const std::size_t a : {0, 2, 3}) {
    for (const std::size_t b : {0, 2, 3}) {
      const double expected = a == b ? 0 : weights[a] / 10 * weights[b] / (10 - weights[a]);
      CHECK(pairs(a, b) == Approx(expected).margin(0.008));
    }
  }
  CHECK(draw(urn, 6).size() == skipped + 3);
  std::vector<std::uint32_t> drawn{7};
  Urn(std::vector{1e-30, 1.0}).draw(2, random, drawn);
  CHECK(drawn == std::vector<std::uint32_t>{7, 1, 0});
}

TEST_CASE("all pairs' correlations are those of each pair, with gaps and constant columns") {
  Random random(3);
  Matrix x(30, 7);
  for (std::size_t r = 0; r < x.rows(); ++r) {
    for (std::size_t c = 0; c < 4; ++c)
      x(r, c) = random.chance(0.1 * c) ? missing : 1e3 + random.normal();
    x(r, 4) = 0.1;
    x(r, 5) = is_missing(x(r, 3)) ? 5 : 0.3;  // constant wherever column 3 has a value
    x(r, 6) = missing;
  }
  const Matrix between = correlations(x, x), among = correlations(x);
  for (std::size_t i = 0; i < x.columns(); ++i) {
    for (std::size_t j = 0; j < x.columns(); ++j) {
      const double expected = correlation(x.column(i), x.column(j));
      CHECK(std::abs(between(i, j) - expected) < 1e-10);
      CHECK(std::abs(among(i, j) - (i == j ? 0 : expected)) < 1e-10);
    }
  }
}

TEST_CASE("a ranking keeps ties in order, and ends with the missing values") {
  CHECK(highest_first(std::vector<double>{1, missing, 3, 1, -2, 3}) ==
        std::vector<std::size_t>{2, 5, 0, 3, 4, 1});
}

TEST_CASE("clustering puts like rows together, whatever they lack") {
  // Two groups, each of a close pair and a straggler; and a row with nothing.
  const std::vector<double> places{0, 10, 3, missing, 13, 1, 11};
  Matrix rows(places.size(), 2);
  for (std::size_t r = 0; r < places.size(); ++r) rows(r, 0) = rows(r, 1) = places[r];
  rows(5, 0) = missing;
  CHECK(clustered_order(rows) == std::vector<std::size_t>{0, 5, 2, 1, 6, 4, 3});
  CHECK(clustered_order(Matrix(3, 2)).size() == 3);
  CHECK(clustered_order(Matrix()).empty());
}
