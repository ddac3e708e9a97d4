#pragma once

#include <vector>

#include "base/random.hpp"
#include "pbtn/circuit.hpp"

namespace sigweave::pbtn {

/// Moves a path along with the parameters. A path is a function of the parameters and of noise.
/// The noise is kept, and the path is simulated again.
class Replay {
 public:
  explicit Replay(const Lanes& lanes);

  /// Begins with fresh noise, drawn towards the readings.
  void simulate(const Parameters& parameters, float trust, Random& random);
  /// Begins with noise that gives this path. `against` has the odds against each of its states.
  void explain(const Parameters& parameters, float trust, const LaneTable& path,
               const LaneTable& against, Random& random);
  void write(LaneTable& path) const { circuit_.unpack(outcome_, path); }

  /// The log likelihood ratio of `trial`, which alters nothing up to the time before `first`.
  double propose(const Parameters& trial, std::size_t first, Random& random);
  /// The same, with each series free to take other noise.
  double propose_retiming(const Parameters& trial, Random& random);
  /// Keeps the last proposal.
  void accept();

  /// Offers each series a whole new path, which it takes or leaves by itself.
  void renew(Random& random);

 private:
  std::size_t times() const { return layout_.intervals + 1; }
  kernel::Guide guide_of(std::size_t time, std::size_t back) const;
  void draw(const kernel::Guide& guide, Aligned<kernel::Fixed>& layers, std::size_t back,
            Random& random);
  void draw_layers(std::size_t time, std::size_t from, std::size_t until, Noise& noise,
                   Random& random);
  void set_trial(const Parameters& trial, Random& random);
  void sum_weights(const Outcome& outcome, float* log_weights) const;
  double pick_offers(Circuit& circuit, Random& random);
  void take_offer(std::size_t number);

  const Lanes& lanes_;
  const Layout& layout_;
  float trust_ = 1;
  Circuit circuit_, trial_circuit_;
  Noise noise_;
  Outcome outcome_, trial_outcome_;

  /// Other noise for each lane to pick from. The last row of log weights is the present noise's.
  std::vector<Noise> offers_;
  LaneTable offer_weights_;
  /// Each lane's row, and whether that is the offer being taken.
  Aligned<float> picks_;
  Aligned<kernel::Fixed> takes_;
  /// Whether the last proposal was a retiming.
  bool has_picked_ = false;
  LaneTable uniforms_;
};

}  // namespace sigweave::pbtn
