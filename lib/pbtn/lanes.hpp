#pragma once

#include <span>
#include <vector>

#include "base/lanes.hpp"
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

/// A problem as the kernels read it, with `copies` adjacent lanes a series. Spare lanes are held.
class Lanes {
 public:
  Lanes(const Problem& problem, double gamma, std::size_t copies = 1);

  const Layout& layout() const { return layout_; }
  float gamma() const { return gamma_; }
  /// With the spare ones.
  std::size_t count() const { return held_.stride(); }
  const float* held(std::size_t node) const { return held_(0, node); }
  const float* readings(std::size_t time) const { return readings_(time, 0); }

  /// Tables with that many layers: of states, and of one value a target.
  LaneTable states(std::size_t layers = 0) const { return {layers, layout_.nodes + 1, count()}; }
  LaneTable by_target(std::size_t layers = 0) const { return {layers, layout_.targets, count()}; }

  /// The odds that a reading is right are raised to the power `heat`.
  kernel::Dynamics dynamics(const Parameters& parameters, double heat = 1) const;
  void plan(const Parameters& parameters, LayerReadings& by_layer) const;

 private:
  Layout layout_;
  float gamma_;
  std::size_t used_;
  LaneTable held_;
  LaneTable readings_;
};

}  // namespace sigweave::pbtn
