#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "ode/course.hpp"
#include "ode/model.hpp"

namespace sigweave::ode {

/// The right-hand side of several experiments as one system, an experiment a SIMD lane.
class Batch {
 public:
  virtual ~Batch() = default;

  /// The experiments, rounded up to whole vectors.
  virtual std::size_t width() const = 0;
  /// Where a node of an experiment lies in the state, which has width() x nodes entries.
  virtual std::size_t position(std::size_t experiment, std::size_t node) const = 0;
  /// A phase for each of width() experiments.
  virtual void enter(std::span<const Phase* const> phases) = 0;
  virtual void derivative(double time, const double* state, double* slope) = 0;
  /// Each state's rate of decay in the current phases.
  virtual std::span<const double> decay() const = 0;
};

/// On the best instruction set that this CPU has. `model` must outlive the batch.
std::unique_ptr<Batch> make_batch(const Model& model, std::size_t experiments);

/// The instruction set that the kernels run on, such as "AVX2".
std::string simd_target();

}  // namespace sigweave::ode
