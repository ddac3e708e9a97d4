#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"

// Gaussian processes over experiments, one for each mode of each signal's time courses.
//
// A treatment at the levels u and v gives two experiments the covariance min(u, v): its effect is a
// Brownian path in the level. The stimuli then give four factors, and so do the drugs:
//   one       1
//   additive  the sum over the treatments of relevance * min(u, v)
//   any       min(u, v) of each experiment's highest level
//   radial    exp(-distance / 4), in the metric of `additive`
// The kernel is a weighted sum of the 16 products of a stimulus factor and a drug factor, plus
// the noise of the readings, plus each experiment's own term, which falls off as exp(-25 |u - v|).
// A design with no more experiments than an additive model has parameters shows nothing else, and
// gets no other terms.

namespace sigweave::smooth {

struct Design {
  /// One a treatment.
  std::vector<bool> is_stimulus;
  /// Experiments x treatments, from 0 to 1.
  Matrix levels;
};

/// What was seen, with a variance near 1 for each signal.
struct Outputs {
  std::size_t modes = 1;
  /// A row for each mode of each signal, the slowest mode first; a column an experiment.
  Matrix values;
  /// Signals x experiments: how many readings a value stands for; 0 where there is none.
  Matrix counts;
};

struct Weights {
  /// The rows of `Outputs::values` x the kernel's terms.
  Matrix terms;
  /// Signals x treatments.
  Matrix relevance;

  bool operator==(const Weights&) const = default;
};

/// Each logarithm of a weight is a sum of normal parts, which all signals share or one has alone.
struct Hyperprior {
  /// The centres: for a term, what each `any` or `radial` factor adds to that, and an experiment's
  /// own variance; and for the noise.
  double term = -2.5;
  double any = -1;
  double radial = -1;
  double own = -2;
  double noise = -1.5;
  /// The weight of mode m falls as (1 + m) to this power.
  double decay = 1.5;
  /// The standard deviations of the shared parts, and of one signal's.
  double shared_sd = 1;
  double own_sd = 1;
  std::size_t evaluations = 25;
};

/// The most probable weights.
Weights learn_weights(const Design& design, const Outputs& outputs, const Hyperprior& prior);

/// Laid out as `Outputs::values`.
struct Moments {
  Matrix mean;
  /// Without the noise.
  Matrix variance;
};

/// The posterior at other `levels`. The outputs may have several layers of the weights' signals,
/// one after another, for little more than the cost of one: all take the largest of their counts.
Moments condition(const Design& design, const Outputs& outputs, const Weights& weights,
                  const Matrix& levels);

}  // namespace sigweave::smooth
