#pragma once

#include <cstddef>

#include "pbtn/kernel/fixed.hpp"
#include "pbtn/kernel/noise.hpp"
#include "pbtn/layout.hpp"

// Eq 1, for series that lie in the SIMD lanes. A layer holds the states at one step, as 0 and 1: a
// row of lanes a node, and a last row of ones for the basal weight. A layer of noise has a row a
// target. Held states and readings run from -1 (off) to +1 (on), with 0 for none.

namespace sigweave::pbtn::kernel {

struct Dynamics {
  Layout layout;
  /// With the spare ones, and without. Vectors of spare lanes alone are skipped.
  std::size_t lanes = 0, used_lanes = 0;
  const float* parameters = nullptr;
  float gamma = 1;
  const float* held = nullptr;
  /// A reading's chance of being right, less its chance of being wrong.
  float trust = 1;
};

struct Step {
  /// The layer before. It is null at the start, which must have readings, even if blank ones.
  const float* previous = nullptr;
  float* states = nullptr;
  const float* noise = nullptr;
  /// Null at a step that nobody saw.
  const float* readings = nullptr;
};

/// A node is on where its noise is under its odds of being on, given the layer before and its
/// reading. At an unseen step both are logarithms, which saves an exponential.
inline Law noise_law(const float* readings) {
  return readings != nullptr ? Law::odds : Law::logistic;
}

/// Sets the states from the noise and, if asked, each lane's log likelihood of the readings.
void advance(const Dynamics& dynamics, const Step& step, float* log_weights);

/// The log likelihood of a layer's readings, given its states.
double fit_readings(const Dynamics& dynamics, const float* states, const float* readings);

/// The odds against each target's state in `next`, so that its probability is 1 / (1 + odds).
void odds_against(const Dynamics& dynamics, const float* previous, const float* next, float* odds);

}  // namespace sigweave::pbtn::kernel
