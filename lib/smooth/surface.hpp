#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "smooth/process.hpp"

namespace sigweave::smooth {

/// An experiment at a time.
struct Cell {
  std::size_t experiment = 0;
  double time = 0;
};

/// Values that vary smoothly with the treatments and with time. Time courses are split into cosine
/// modes over the rank of the time, which are taken as independent, so the cost is linear in the
/// times. Between the times the surface is straight, and beyond them it is level.
class Surface {
 public:
  /// Both tables are cells x signals. A value with a count of 0 is not used.
  Surface(Design design, std::span<const Cell> cells, const Matrix& values, const Matrix& counts);

  Weights learn(const Hyperprior& prior) const { return learn_weights(design_, outputs_, prior); }
  /// Whether weights are of a surface of this shape.
  bool takes(const Weights& weights) const;

  bool has_values(std::size_t signal) const { return has_values_[signal]; }
  /// For each signal, the standard deviation of one reading about the surface.
  std::vector<double> noise(const Weights& weights) const;

  /// Cells x signals, for cells whose experiments are the rows of `levels`.
  Moments at(const Weights& weights, const Matrix& levels, std::span<const Cell> cells) const;

 private:
  Design design_;
  std::vector<double> times_;
  /// Each signal's mean and standard deviation.
  std::vector<double> centres_, sizes_;
  std::vector<bool> has_values_;
  Outputs outputs_;
};

}  // namespace sigweave::smooth
