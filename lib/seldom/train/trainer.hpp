#pragma once

#include <memory>
#include <vector>

#include "ode/grid/grid.hpp"
#include "seldom/train/ddn.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// A model on its way through a protocol.
struct Draft {
  ode::Model model;
  /// See `Member::gains`.
  std::vector<double> gains = {};
  /// The grid on which it was last fitted, if on one.
  ode::Grid grid = {};
};

/// Steps 3 and 4 of SELDOM, as one protocol does them.
class Trainer {
 public:
  virtual ~Trainer() = default;
  virtual Draft train(const Ddn& ddn) const = 0;
  virtual Draft reduce(const Ddn& ddn, Draft trained) const = 0;
};

// `problem` must outlive each of these.

/// Scatter search on CVODE, then Algorithm 1 with dynamic hill climbing.
std::unique_ptr<Trainer> make_paper_trainer(const Problem& problem);
/// Greedy growth of each node, then gradient descent on the whole model.
std::unique_ptr<Trainer> make_growing_trainer(const Problem& problem);
/// Gradient descent from many starts, on the gates of `Settings::network`.
std::unique_ptr<Trainer> make_gated_trainer(const Problem& problem);

}  // namespace sigweave::seldom
