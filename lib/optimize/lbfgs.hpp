#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace sigweave::optimize {

/// How many searches may run side by side.
inline constexpr std::size_t widest_batch = 16;

/// Writes each search's value and gradient. `x` and `gradient` are tables with a row a coordinate
/// and a column a search. A value that is not finite rejects that search's point.
using Differentiable = std::function<void(std::span<const float> x, std::span<double> values,
                                          std::span<float> gradient)>;

struct LbfgsOptions {
  std::size_t max_evaluations = 200;
  /// A search stops when its last five steps together gained less than this.
  double tolerance = 1e-9;
  /// No coordinate moves further in one step.
  float max_step = 2;
  /// The columns of the tables: a power of two, at most `widest_batch`.
  std::size_t searches = 1;
  /// Multiplies a table of slopes by a guess at the inverse Hessian, which must be positive
  /// definite. It is not called before the first evaluation.
  std::function<void(std::span<float>)> precondition = [](std::span<float>) {};
};

/// Limited-memory BFGS with backtracking, from `x`, which becomes the best points. Returns their
/// values. The searches are too short and too many for a general library, so they keep in step and
/// share SIMD instructions. They also age their memories together: one that backtracks while others
/// move forgets sooner than it would alone.
std::vector<double> lbfgs(const Differentiable& objective, std::span<float> x,
                          const LbfgsOptions& options);

}  // namespace sigweave::optimize
