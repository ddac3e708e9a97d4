#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"

namespace sigweave::seldom {

/// With its Hill curves and tau held, a node is linear in its weights. This is the ridge regression
/// of its readings on its responses to its start and to some drives, each a course of B.
struct Regression {
  const ode::Grid& grid;
  const ode::Readings& readings;
  std::size_t node;
  double tau;
  /// A row a drive, and a column a step.
  const ode::LaneTable& drives;
  /// The rows that are always in, and those of the node's regulators.
  std::span<const std::size_t> basic, taken;
};

struct Gains {
  /// What the regression leaves.
  double loss = 0;
  /// How far each further drive would lower that, alone or as a gate on the first one taken.
  std::vector<double> gains;
};

Gains gains_of(const Regression& regression, std::span<const std::size_t> further);

}  // namespace sigweave::seldom
