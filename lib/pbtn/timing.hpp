#pragma once

#include <vector>

#include "pbtn/likelihood.hpp"
#include "pbtn/mutation.hpp"
#include "pbtn/rewiring.hpp"
#include "pbtn/sketch.hpp"

namespace sigweave::pbtn {

/// The moves that change the network's timing. They need the whole network
/// simulated again, so no target may be in focus.
class TimingMoves {
 public:
  TimingMoves(const Model& model, Likelihood& chain, const MutationOptions& options, Dice& dice);

  /// Rewires at the same steps.
  void rewire();
  /// Changes steps that the readings pin: with the wiring, or at the next interval's expense.
  void retime();

 private:
  /// A sketch's, up to the end of one interval and of the last.
  struct Fits {
    double early, whole;
  };

  void move_reading(std::size_t interval);
  void retime(std::size_t interval, int tries);
  bool try_retiming(std::size_t interval, Shift shift, Fits now, std::span<const float> suspicion);
  std::vector<float> suspect(std::size_t interval, Shift shift);
  bool is_pinned(std::size_t interval, Shift shift, double fit);

  double add_steps(std::size_t interval, float count);
  void reset_trial();
  bool passes(double log_ratio) { return log_ratio > -dice_.exponential(); }
  std::span<const Change> changes();
  void test(double log_ratio);

  const Model& model_;
  const Layout& layout_;
  Likelihood& chain_;
  Dice& dice_;
  Rewiring rewiring_;
  Sketch sketch_;
  /// The chain's parameters, with the changes that are being proposed.
  Parameters trial_;
  std::vector<Change> changes_;
};

}  // namespace sigweave::pbtn
