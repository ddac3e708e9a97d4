#pragma once

#include <span>
#include <vector>

#include "pbtn/kernel/packed.hpp"
#include "pbtn/lanes.hpp"

namespace sigweave::pbtn {

/// The random numbers behind a path: for each time, the layers of thresholds that lead up to it.
/// They are counted back from the readings, so an interval gains or loses its first steps, and a
/// network that forgets is read in the same state as before.
using Noise = std::vector<Aligned<kernel::Fixed>>;

/// What a circuit makes of some noise.
struct Outcome {
  explicit Outcome(const Lanes& lanes);

  /// Packed: an idle layer, and then the path's.
  Aligned<kernel::Fixed> states;
  /// The log likelihood of each time's readings: by lane, and summed.
  LaneTable log_weights;
  std::vector<double> fits;
};

/// One set of parameters, as the tables with which the packed kernel simulates it.
class Circuit {
 public:
  explicit Circuit(const Lanes& lanes);

  /// Only the rows that differ from the last call's are worked out again.
  void set(const Parameters& parameters, float trust);
  const Parameters& parameters() const { return parameters_; }
  std::size_t steps_to(std::size_t time) const { return layout_.steps_to(time, parameters_); }

  /// Simulates the steps that lead up to this time, on from the outcome's states at the time
  /// before. Returns the log likelihood of its readings.
  double run(std::size_t time, const Noise& noise, Outcome& outcome);
  /// The same for every time.
  void run(const Noise& noise, Outcome& outcome);
  /// A target's logits at the last step that was run.
  const kernel::Fixed* logits(std::size_t target) const {
    return &logits_[target * lanes_.count()];
  }

  /// Copies what an outcome holds of the times before `end`.
  void copy(const Outcome& from, std::size_t end, Outcome& to) const;
  /// Writes an outcome that it has run to the end as a path.
  void unpack(const Outcome& outcome, LaneTable& path) const;

 private:
  void set_weights(std::size_t target);

  const Lanes& lanes_;
  const Layout& layout_;
  std::size_t trios_;
  Parameters parameters_;
  float trust_ = 1;
  /// Targets x trios. The start is a step from the idle layer, with tables of its own.
  std::vector<kernel::Sums> sums_, start_sums_;
  Aligned<kernel::Fixed> idle_, logits_;
};

}  // namespace sigweave::pbtn
