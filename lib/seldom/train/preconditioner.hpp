#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "seldom/train/coordinates.hpp"

namespace sigweave::seldom {

/// A guess at the inverse Hessian of a fit's cost, which saves L-BFGS a third of its evaluations.
///
/// A node's logit is about the sum, over the sets of its regulators, of a coordinate times the
/// product of their u = 1 - 2 H. If the regulators are independent, the products of u - mean(u) are
/// orthogonal, and each has the product of the variances as its size. So in terms of those the
/// loss's Hessian is diagonal. Every other coordinate is taken alone.
class Preconditioner {
 public:
  /// `weights` is models x nodes: the sum of each node's readings' weights in the cost.
  Preconditioner(const Problem& problem, const Coordinates& coordinates,
                 std::span<const ode::Model> models, const Matrix& weights, const Freedom& freedom);

  void operator()(std::span<float> slopes) const;

 private:
  /// Along one regulator, two rows of a node's weights, and the row of that regulator's mean u.
  struct Pair {
    std::size_t off, on, centre;
  };

  std::size_t width_;
  std::vector<Pair> pairs_;
  /// Tables like a point. A regulator's mean u stands in the place of its n.
  std::vector<float> inverse_curvatures_, centres_;
};

}  // namespace sigweave::seldom
