#pragma once

#include <span>
#include <vector>

#include "base/lanes.hpp"
#include "pbtn/kernel/packed.hpp"
#include "pbtn/kernel/steps.hpp"
#include "pbtn/problem.hpp"

namespace sigweave::pbtn {

/// For each layer of a path, its readings or null.
using LayerReadings = std::vector<const float*>;

/// Makes room for that many rows, and loses the contents if it has to.
inline void reserve(LaneTable& table, std::size_t rows) {
  if (table.rows() < rows) table = {rows, table.columns(), table.stride()};
}

/// All values of `count` rows.
inline std::span<float> rows_of(LaneTable& table, std::size_t first, std::size_t count = 1) {
  return {table(first, 0), table(first + count, 0)};
}

/// A reading's chance of being right, less its chance of being wrong, once its odds of being right
/// are raised to the power `heat`.
float trust_at(float misreading, double heat = 1);

/// A problem as the kernels read it, with `copies` adjacent lanes a series. Spare lanes are held.
class Lanes {
 public:
  Lanes(const Problem& problem, double gamma, std::size_t copies = 1);

  const Layout& layout() const { return layout_; }
  float gamma() const { return gamma_; }
  /// With the spare ones, and without.
  std::size_t count() const { return held_.stride(); }
  std::size_t used() const { return used_; }
  const float* held(std::size_t node) const { return held_(0, node); }
  const float* readings(std::size_t time) const { return readings_(time, 0); }

  /// Tables with that many layers: of states, and of one value a target.
  LaneTable states(std::size_t layers = 0) const { return {layers, layout_.nodes + 1, count()}; }
  LaneTable by_target(std::size_t layers = 0) const { return {layers, layout_.targets, count()}; }

  /// The logits that the path likelihood takes for a weight, and for a chance of starting on.
  kernel::Fixed fixed_weight(float weight) const { return kernel::to_fixed(gamma_ * weight); }
  static kernel::Fixed fixed_start(float chance);

  kernel::Dynamics dynamics(const Parameters& parameters, float trust) const;
  kernel::Dynamics dynamics(const Parameters& parameters) const {
    return dynamics(parameters, trust_at(parameters[layout_.misreading()]));
  }
  kernel::Guide guide(const float* readings, float trust) const {
    return {layout_.targets, count(), used_, held(0), readings, trust};
  }
  void plan(const Parameters& parameters, LayerReadings& by_layer) const;

 private:
  Layout layout_;
  float gamma_;
  std::size_t used_;
  LaneTable held_;
  LaneTable readings_;
};

}  // namespace sigweave::pbtn
