#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// A run's samples, and the rule for how far it goes. It is the same whoever evolves the chains.
class Progress {
 public:
  /// `settings` must outlive it.
  Progress(Problem problem, Thresholds thresholds, const Settings& settings);

  std::uint64_t now() const { return posterior_.generations; }
  const Draws& draws() const { return posterior_.draws; }
  /// Of the latest test of convergence.
  const Verdict& verdict() const { return verdict_; }
  bool is_finished() const { return verdict_.converged || now() == settings_.stop.generations; }

  /// Tests convergence if that is due, and returns the generation to evolve to, at most `longest`
  /// further on. That is `now()` if the run is finished.
  std::uint64_t next_goal(std::uint64_t longest);
  /// Takes all chains' records since `now()`.
  void reach(std::uint64_t generation, std::vector<Record> records);

  const Posterior& conclude(const Model& model, std::span<const Slot> slots);

 private:
  const Settings& settings_;
  Posterior posterior_;
  Thinning thinning_;
  Verdict verdict_;
};

/// A whole run in one process, with no files. `should_stop` is asked each time the run has grown by
/// a fiftieth, and before the summary.
Posterior sample_posterior(
    const Model& model, const Settings& settings, const MakeLikelihood& make,
    const std::function<bool()>& should_stop = [] { return false; });

}  // namespace sigweave::pbtn
