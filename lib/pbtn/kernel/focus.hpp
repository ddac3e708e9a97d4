#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "base/lanes.hpp"

// One node whose whole path is summed out, given the paths of the others. That leaves a hidden
// Markov chain of two states in each lane, whose readings are the node's own and its children.
// steps.hpp describes the layers.

namespace sigweave::pbtn::kernel {

struct Focus {
  std::size_t node = 0;
  /// Without the spare ones.
  std::size_t used_lanes = 0;
  /// The node's own row of held states.
  const float* held = nullptr;
  /// For each layer, all nodes' readings or null.
  std::span<const float* const> readings;
  float trust = 1;
  /// Every layer, and the odds against its states. The first layer's odds are not used.
  LaneTable* path = nullptr;
  LaneTable* against = nullptr;
  /// For each target, exp(gamma w) of the edge from this node, and its inverse; 1 for itself.
  std::span<const std::array<float, 2>> outgoing;
  /// For each layer, the likelihood of all that follows from the node's being off and on.
  LaneTable* evidence = nullptr;

  std::size_t steps() const { return readings.size() - 1; }
};

/// The node's own dynamics.
struct Drive {
  /// For each step, its odds of coming on from off.
  float* odds = nullptr;
  /// What its own being on multiplies those odds by.
  float self = 1;
  float start = 0;
};

/// The odds change by `factor` wherever `source` is on.
struct Shift {
  std::size_t source = 0;
  float factor = 1;
};

/// Fills the evidence and `drive.odds`. The evidence is scaled so that `drive` has likelihood 1.
void sum_out(const Focus& focus, const Drive& drive);

/// Writes the shifted `odds` to `trial.odds`, and returns the log likelihood under `trial`.
double weigh(const Focus& focus, const float* odds, std::span<const Shift> shifts,
             const Drive& trial);

/// Draws the node's path anew, with a uniform number a layer and lane, and updates `against`.
void redraw(const Focus& focus, const Drive& drive, const float* uniforms);

}  // namespace sigweave::pbtn::kernel
