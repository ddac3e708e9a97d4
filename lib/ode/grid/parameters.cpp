#include "ode/grid/parameters.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace sigweave::ode {

ParameterTable::ParameterTable(std::span<const Model> models)
    : width_(std::bit_ceil(models.size())) {
  for (const Node& node : models.front().nodes) {
    first_edge_.push_back(first_edge_.back() + node.regulators.size());
    first_weight_.push_back(first_weight_.back() + node.weights.size());
  }
  bool curved = false;
  for (const Model& model : models) {
    assert(std::ranges::equal(model.nodes, models.front().nodes, [](const Node& a, const Node& b) {
      return a.regulators.size() == b.regulators.size();
    }));
    effects_ = std::max(effects_, model.effects.size());
    for (const Effect& effect : model.effects) curved |= !effect.curve.is_straight();
    for (const Node& node : model.nodes) {
      for (const Regulator& regulator : node.regulators) {
        if (regulator.fade > 0) edge_rows_ = 3;
      }
    }
  }
  if (curved) curves_ = effects_;
}

std::vector<float> ParameterTable::values(std::span<const Model> models) const {
  std::vector<float> table(size(), 1);
  for_each(models,
           [&](std::size_t place, double value) { table[place] = static_cast<float>(value); });
  return table;
}

}  // namespace sigweave::ode
