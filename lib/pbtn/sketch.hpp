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

 private:
  Lanes lanes_;
  double heat_;
  /// The longest interval's, of which a shorter one takes the end.
  LaneTable calm_;
  LayerReadings readings_;
  /// The start is as the data have it, whatever the parameters.
  LaneTable start_, states_;
  Aligned<float> log_weights_;
};

}  // namespace sigweave::pbtn
