#pragma once

#include <optional>

#include "base/random.hpp"
#include "pbtn/lanes.hpp"

namespace sigweave::pbtn {

/// Moves a path along with the parameters. A path is a function of the parameters and of noise, a
/// layer of it a step. The noise is kept, and the path is simulated again.
class Replay {
 public:
  Replay(const Lanes& lanes, LaneTable& path);

  /// Call it whenever the path or the heat has changed by other means.
  void reset(double heat) { heat_ = heat, log_weight_.reset(); }

  /// Sets the path from fresh noise, drawn towards the readings.
  void simulate(const Parameters& parameters, Random& random);

  /// The log likelihood ratio of `trial` to `parameters`, under which the path arose. They may
  /// differ as `Likelihood::propose` allows.
  double propose(const Parameters& parameters, const Parameters& trial, Random& random);
  /// Replaces the path by the last proposal's.
  void accept();

 private:
  enum class Edit { insertion, removal };
  /// The layers of one interval at which a step can be inserted or removed.
  struct Places {
    std::size_t first, count;
  };

  void explain(const Parameters& parameters, Random& random);
  void run(const Parameters& parameters, LaneTable& noise);

  double change_steps(std::size_t interval, Edit edit, Random& random);
  double try_places(const Parameters& parameters, Edit edit, Places places, Random& random);
  void insert_picked(Places places);
  void remove_picked(Places places);

  const Lanes& lanes_;
  LaneTable& path_;
  double heat_ = 1;
  LaneTable noise_;
  /// The path's, while `noise_` explains it.
  std::optional<double> log_weight_;

  /// Of the latest `explain` or `run`.
  Schedule schedule_;
  Aligned<float> log_weights_;
  LaneTable trial_path_;
  double trial_log_weight_ = 0;

  // For a change of steps.
  bool steps_differ_ = false;
  /// The weights to come and the present ones, both at the steps reached so far.
  Parameters trial_, former_;
  LaneTable trial_noise_;
  /// A row a place: the layer of noise that could go there, and each lane's log weight.
  LaneTable spare_noise_, place_weights_;
  LaneTable scratch_path_;
  /// Each lane's place.
  Aligned<float> picks_;
};

}  // namespace sigweave::pbtn
