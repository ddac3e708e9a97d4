#pragma once

#include <cstdint>

#include "pbtn/diagnostics.hpp"
#include "pbtn/model.hpp"
#include "pbtn/population.hpp"
#include "pbtn/thresholds.hpp"

namespace sigweave::pbtn {

/// Over all sets, temperatures and subpopulations.
inline constexpr std::size_t chain_limit = 1024;
/// In one chain, which then takes about 200 MB.
inline constexpr std::size_t state_limit = 8'000'000;

enum class Protocol { fast, paper };
enum class LikelihoodKind { paths, exact, particles };

enum class EdgeScore {
  /// The share of samples that hold the edge.
  probability,
  /// The paper's: the magnitude of the median weight.
  median
};

/// When a run ends. These may change when it is resumed.
struct StoppingRule {
  /// It has converged once every parameter is under this R-hat and over this effective sample size,
  /// and the sets of subpopulations agree.
  double rhat = 1.01;
  double effective_samples = 400;
  /// The limit, with the warm-up.
  std::uint64_t generations = 20'000;

  bool accepts(Mixing mixing) const {
    return mixing.rhat < rhat && mixing.effective_samples >= effective_samples;
  }
};

struct Settings {
  Protocol protocol = Protocol::fast;
  ThresholdOptions thresholds;
  ProblemOptions problem;
  ModelOptions model;
  LikelihoodKind likelihood = LikelihoodKind::paths;
  /// Runs a series, for the particle likelihood.
  std::size_t particles = 128;
  PopulationOptions population;
  StoppingRule stop;
  /// A sample holds an edge when |w| is over this.
  double delta = 1;
  EdgeScore score = EdgeScore::probability;
};

/// A protocol's defaults.
Settings settings_of(Protocol protocol);

/// Throws InputError if the settings do not suit each other or the problem.
void check(const Settings& settings, const Problem& problem);

/// Makes one chain's likelihood. `model` must outlive it.
MakeLikelihood likelihood_maker(const Model& model, const Settings& settings);

}  // namespace sigweave::pbtn
