#pragma once

#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// How good some chances of being read as on were, as sums over the readings.
struct Loss {
  /// (chance - reading)^2, and minus the natural log of the chance given to what was read.
  double brier = 0, log = 0;

  void add(double chance, bool on);
  void operator+=(Loss other) { brier += other.brier, log += other.log; }
};

struct HeldOutScore {
  std::size_t readings = 0;
  /// `frequency` gives each node its share of on in the training data at that time.
  Loss model, frequency;

  void operator+=(const HeldOutScore& other);
  /// The share of the frequencies' Brier score that the model saves: 1 is perfect, 0 no better.
  double skill() const { return 1 - model.brier / frequency.brier; }
};

/// A score a signal, from the readings after the first time of nodes that are free. `test` has the
/// treatments and signals of `training`, from which `posterior` was sampled.
std::vector<HeldOutScore> score_held_out(const Posterior& posterior, const data::Dataset& training,
                                         const data::Dataset& test,
                                         std::span<const double> thresholds);

}  // namespace sigweave::pbtn
