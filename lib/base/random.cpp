#include "base/random.hpp"

#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sigweave {

// Box and Muller's transform.
double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

// Marsaglia and Tsang's rejection method.
double Random::gamma(double shape) {
  if (shape < 1) {
    const double boosted = gamma(shape + 1);
    return boosted * std::pow(uniform(), 1 / shape);
  }
  const double d = shape - 1.0 / 3;
  const double c = 1 / std::sqrt(9 * d);
  for (;;) {
    const double z = normal();
    const double v = std::pow(1 + c * z, 3);
    if (v > 0 && std::log(uniform()) < z * z / 2 + d - d * v + d * std::log(v)) return d * v;
  }
}

std::size_t Random::weighted(std::span<const double> weights) {
  double remaining = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  assert(remaining > 0);
  std::size_t chosen = 0;
  for (std::size_t i = 0; i < weights.size() && remaining >= 0; ++i) {
    if (weights[i] > 0) chosen = i;
    remaining -= weights[i];
  }
  return chosen;
}

}  // namespace sigweave
