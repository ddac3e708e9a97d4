#pragma once

#include "pbtn/lanes.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

/// The network's course without noise: each node takes its likelier state. It tells quickly whether
/// parameters have about the right timing.
class Sketch {
 public:
  Sketch(const Model& model, double heat);

  /// The log likelihood of the readings that end the intervals up to this one.
  double fit(const Parameters& parameters, std::size_t interval);
  /// For each target, how many of its readings at the end of this interval the course contradicts,
  /// up to a constant.
  std::vector<float> misses(const Parameters& parameters, std::size_t interval);

 private:
  /// Runs one interval on from the one before, and returns its fit.
  double run(const kernel::Dynamics& dynamics, std::size_t interval);

  /// Replicates would take the same course, so they share a lane.
  Lanes lanes_;
  std::span<const float> replicates_;
  double heat_;
  /// The longest interval's, of which a shorter one takes the end.
  LaneTable calm_;
  LayerReadings readings_;
  /// The start is as the data have it, whatever the parameters.
  LaneTable start_, states_;
  Aligned<float> log_weights_;
};

}  // namespace sigweave::pbtn
