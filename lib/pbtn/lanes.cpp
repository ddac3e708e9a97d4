#include "pbtn/lanes.hpp"

#include <algorithm>
#include <cmath>

namespace sigweave::pbtn {
namespace {

template <class T>
void spread(const Array2<T>& values, std::size_t copies, LaneTable& table, std::size_t row) {
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (std::size_t k = 0; k < values.columns(); ++k) {
      std::fill_n(table(row, i) + k * copies, copies, static_cast<float>(values(i, k)));
    }
  }
}

}  // namespace

float trust_at(float misreading, double heat) {
  const float odds = misreading / (1 - misreading);
  const float heated = heat == 1 ? odds : std::pow(odds, static_cast<float>(heat));
  return (1 - heated) / (1 + heated);
}

Lanes::Lanes(const Problem& problem, double gamma, std::size_t copies)
    : layout_(Layout::of(problem)),
      gamma_(static_cast<float>(gamma)),
      used_(problem.series() * copies),
      held_(1, layout_.nodes + 1, problem.series() * copies, static_cast<float>(State::off)),
      readings_(problem.readings.size(), layout_.nodes, problem.series() * copies) {
  spread(problem.held, copies, held_, 0);
  std::fill_n(held_(0, layout_.nodes), count(), static_cast<float>(State::on));
  for (std::size_t t = 0; t < problem.readings.size(); ++t) {
    spread(problem.readings[t], copies, readings_, t);
  }
}

kernel::Fixed Lanes::fixed_start(float chance) {
  return kernel::to_fixed(std::log(chance / (1 - chance)));
}

kernel::Dynamics Lanes::dynamics(const Parameters& parameters, float trust) const {
  return {.layout = layout_,
          .lanes = count(),
          .used_lanes = used_,
          .parameters = parameters.data(),
          .gamma = gamma_,
          .held = held(0),
          .trust = trust};
}

void Lanes::plan(const Parameters& parameters, LayerReadings& by_layer) const {
  by_layer.assign(layout_.layers(parameters), nullptr);
  by_layer[0] = readings(0);
  for (std::size_t k = 0, layer = 0; k < layout_.intervals; ++k) {
    layer += static_cast<std::size_t>(parameters[layout_.steps(k)]);
    by_layer[layer] = readings(k + 1);
  }
}

}  // namespace sigweave::pbtn
