#include "ode/model.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace sigweave::ode {

std::size_t Model::edge_count() const {
  std::size_t count = 0;
  for (const Node& node : nodes) count += node.regulators.size();
  return count;
}

double DoseCurve::operator()(double dose) const {
  const double power = std::pow(dose, slope);
  const double bend = std::pow(affinity, slope);
  return power * (1 + bend) / (1 + power * bend);
}

double hill(const Regulator& regulator, double x) {
  const double x_n = std::pow(x, regulator.n);
  const double k_n = std::pow(regulator.k, regulator.n);
  return x_n / (x_n + k_n) * (1 + k_n);
}

double production(const Node& node, std::span<const double> hills) {
  assert(node.weights.size() == std::size_t{1} << hills.size());
  double sum = 0;
  for (std::size_t corner = 0; corner < node.weights.size(); ++corner) {
    double term = node.weights[corner];
    for (std::size_t j = 0; j < hills.size(); ++j)
      term *= (corner >> j & 1) != 0 ? hills[j] : 1 - hills[j];
    sum += term;
  }
  return sum;
}

std::vector<double> slopes(const Node& node, std::vector<double> hills) {
  std::vector<double> all;
  for (double& hill : hills) {
    const double given = std::exchange(hill, 1);
    const double on = production(node, hills);
    hill = 0;
    all.push_back(on - production(node, hills));
    hill = given;
  }
  return all;
}

void remove_regulator(Node& node, std::size_t position, double held) {
  assert(position < node.regulators.size());
  const std::size_t bit = std::size_t{1} << position;
  std::size_t kept = 0;
  for (std::size_t corner = 0; corner < node.weights.size(); ++corner) {
    if ((corner & bit) != 0) continue;
    node.weights[kept++] = std::lerp(node.weights[corner], node.weights[corner | bit], held);
  }
  node.weights.resize(kept);
  node.regulators.erase(node.regulators.begin() + static_cast<std::ptrdiff_t>(position));
}

void add_regulator(Node& node, const Regulator& regulator) {
  assert(node.regulators.size() < in_degree_limit);
  node.regulators.push_back(regulator);
  const std::vector<double> off = node.weights;
  node.weights.append_range(off);
}

}  // namespace sigweave::ode
