#pragma once

#include <span>
#include <vector>

#include "pbtn/circuit.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

/// The network's course without noise: each node takes its likelier state. It tells quickly
/// whether parameters have about the right timing.
class Sketch {
 public:
  Sketch(const Model& model, double heat);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;

  /// The log likelihood of the readings that end the intervals up to this one.
  double fit(const Parameters& parameters, std::size_t interval);
  /// For each target, how many of its readings at the end of this interval the course contradicts,
  /// up to a constant.
  std::vector<float> misses(const Parameters& parameters, std::size_t interval);

 private:
  /// Replicates would take the same course, so they share a lane.
  Lanes lanes_;
  std::span<const float> replicates_;
  double heat_;
  Circuit circuit_;
  /// The median noise.
  Noise calm_;
  /// Its start is as the data have it, whatever the parameters.
  Outcome outcome_;
};

}  // namespace sigweave::pbtn
