#pragma once

#include "base/random.hpp"
#include "pbtn/lanes.hpp"

namespace sigweave::pbtn {

/// Moves a path along with the parameters. A path is a function of the parameters and of noise, a
/// layer of it a step. The noise is kept, and the path is simulated again.
class Replay {
 public:
  Replay(const Lanes& lanes, LaneTable& path);

  /// Call it whenever the path or the heat has changed by other means.
  void reset(double heat) { heat_ = heat, explained_ = false; }

  /// Sets the path from fresh noise, drawn towards the readings.
  void simulate(const Parameters& parameters, Random& random);

  /// The log likelihood ratio of `trial` to `parameters`, under which the path arose. They may
  /// differ as `Likelihood::propose` allows.
  double propose(const Parameters& parameters, const Parameters& trial, Random& random);
  /// The same where only this interval's steps differ. All series gain or lose its first layers.
  double propose_steps(const Parameters& parameters, const Parameters& trial, std::size_t interval,
                       Random& random);
  /// Replaces the path by the last proposal's.
  void accept();

 private:
  enum class Edit { insertion, removal };
  /// The layers of one interval at which a step can be inserted or removed. Each is offered
  /// `offers` new layers, so that a short interval has a choice too.
  struct Places {
    std::size_t first, count, offers;
  };
  /// The times from `first` up to, but without, `end`.
  struct Times {
    std::size_t first, end;
  };

  std::size_t times() const { return lanes_.layout().intervals + 1; }
  kernel::Stretch stretch_to(std::size_t time, const Parameters& parameters, LaneTable& path,
                             LaneTable& noise) const;
  void explain(const Parameters& parameters, Random& random);
  void run(const Parameters& parameters, LaneTable& noise, Times span);
  double gain(Times span);
  double finish(const Parameters& trial, LaneTable& noise, std::size_t time, double log_ratio,
                Random& random);

  double move_reading(const Parameters& parameters, const Parameters& trial, std::size_t interval,
                      Random& random);
  double change_steps(const Parameters& parameters, const Parameters& trial, std::size_t interval,
                      Random& random);
  double try_places(const kernel::Dynamics& dynamics, const float* previous, const float* readings,
                    Edit edit, Places places, Random& random);
  void insert_picked(Places places, std::size_t layers);
  void remove_picked(Places places, std::size_t layers);

  const Lanes& lanes_;
  LaneTable& path_;
  double heat_ = 1;
  /// Whether `noise_` gives the path, and `weights_` each time's and lane's log weight.
  bool explained_ = false;
  LaneTable noise_, weights_;

  /// Of the latest `explain` or `run`.
  LayerReadings readings_;
  LaneTable trial_path_, trial_weights_;
  /// It counts only if the steps differ.
  LaneTable trial_noise_;
  bool steps_differ_ = false;

  // For a change of steps.
  /// A row an offer: the layer of noise that could be inserted, and each lane's log weight.
  LaneTable spare_noise_, place_weights_;
  LaneTable before_place_, after_place_;
  LayerReadings interval_readings_;
  /// A value a lane.
  Aligned<float> picks_, picked_places_;
};

}  // namespace sigweave::pbtn
