#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "smooth/kernel.hpp"

// One mode of a panel: each line is a process that all share, plus one of its own, plus noise. Both
// have the kernel of process.hpp, with weights that all signals share.

namespace sigweave::smooth {

/// One line's values.
struct Seen {
  /// The rows of `values` that count.
  std::vector<Eigen::Index> conditions;
  /// The panel's conditions x signals.
  Eigen::MatrixXd values;
};

/// Conditions x conditions. `own` includes the noise.
struct TwoKernels {
  Eigen::MatrixXd shared, own;
  double noise = 0;
};

/// By maximum likelihood. `products` is between the panel's conditions.
TwoKernels learn_kernels(const Products& products, std::span<const Seen> lines);

/// The shared process, given the lines.
class SharedProcess {
 public:
  /// The arguments must outlive this.
  SharedProcess(const TwoKernels& kernels, std::span<const Seen> lines);

  /// Conditions x signals: its mean given all lines but one.
  Eigen::MatrixXd without(std::size_t line) const;
  /// The inverse of the own kernel among a line's conditions.
  const Eigen::MatrixXd& precision(std::size_t line) const { return precisions_[line]; }
  /// The line's posterior mean at every condition, about a prior mean.
  Eigen::MatrixXd completed(std::size_t line, const Eigen::MatrixXd& prior) const;
  /// The variance of that, without the noise.
  Eigen::VectorXd doubt(std::size_t line) const;

 private:
  friend TwoKernels learn_kernels(const Products& products, std::span<const Seen> lines);

  const TwoKernels& kernels_;
  std::span<const Seen> lines_;
  std::vector<Eigen::MatrixXd> precisions_;
  /// The sum of `precisions_`, and the posterior's covariance and mean.
  Eigen::MatrixXd information_, covariance_, mean_;
};

}  // namespace sigweave::smooth
