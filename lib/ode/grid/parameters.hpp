#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ode/model.hpp"

namespace sigweave::ode {

/// The parameters of one or several models, as one flat table: a row a parameter and a column a
/// model. The models must have the same in-degrees, but may differ in their sources and effects.
class ParameterTable {
 public:
  explicit ParameterTable(std::span<const Model> models);

  /// The number of models, rounded up to a power of two.
  std::size_t width() const { return width_; }
  std::size_t size() const { return strength(effects_); }
  /// There are rows for fades, and for dose curves, only if some model has one.
  bool has_fades() const { return edge_rows_ > 2; }
  bool has_curves() const { return curves_ > 0; }

  // Where the first model's parameters lie; those of model m lie m further on.
  // The positive parameters come first, and end at initial(0).
  std::size_t tau(std::size_t node) const { return width_ * node; }
  std::size_t n(std::size_t node, std::size_t j) const {
    return tau(nodes()) + width_ * edge_rows_ * (first_edge_[node] + j);
  }
  std::size_t k(std::size_t node, std::size_t j) const { return n(node, j) + width_; }
  std::size_t fade(std::size_t node, std::size_t j) const { return k(node, j) + width_; }
  std::size_t affinity(std::size_t effect) const { return n(nodes(), 0) + width_ * 2 * effect; }
  std::size_t slope(std::size_t effect) const { return affinity(effect) + width_; }
  std::size_t initial(std::size_t node) const { return affinity(curves_) + width_ * node; }
  std::size_t weight(std::size_t node, std::size_t corner) const {
    return initial(nodes()) + width_ * (first_weight_[node] + corner);
  }
  std::size_t strength(std::size_t effect) const { return weight(nodes(), 0) + width_ * effect; }

  /// Calls visit(place, parameter) for each parameter of each model.
  template <class Models, class Visit>
  void for_each(Models&& models, Visit visit) const {
    for (std::size_t m = 0; m < models.size(); ++m) {
      for (std::size_t i = 0; i < nodes(); ++i) {
        auto& node = models[m].nodes[i];
        visit(tau(i) + m, node.tau);
        visit(initial(i) + m, node.initial);
        for (std::size_t j = 0; j < node.regulators.size(); ++j) {
          visit(n(i, j) + m, node.regulators[j].n);
          visit(k(i, j) + m, node.regulators[j].k);
          if (has_fades()) visit(fade(i, j) + m, node.regulators[j].fade);
        }
        for (std::size_t c = 0; c < node.weights.size(); ++c)
          visit(weight(i, c) + m, node.weights[c]);
      }
      for (std::size_t e = 0; e < models[m].effects.size(); ++e) {
        auto& effect = models[m].effects[e];
        visit(strength(e) + m, effect.strength);
        if (!has_curves()) continue;
        visit(affinity(e) + m, effect.curve.affinity);
        visit(slope(e) + m, effect.curve.slope);
      }
    }
  }

  /// The table, with 1 in the cells that no model uses.
  std::vector<float> values(std::span<const Model> models) const;

 private:
  std::size_t nodes() const { return first_edge_.size() - 1; }

  std::size_t width_;
  std::size_t edge_rows_ = 2;
  std::size_t effects_ = 0;
  std::size_t curves_ = 0;
  std::vector<std::size_t> first_edge_{0};
  std::vector<std::size_t> first_weight_{0};
};

}  // namespace sigweave::ode
