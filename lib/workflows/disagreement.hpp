#pragma once

#include <vector>

#include "pbtn/posterior.hpp"
#include "seldom/trajectories.hpp"

/// `evaluate::disagreement` for each experiment of `candidates`, whose treatments start with the
/// run's.
namespace sigweave::workflows {

/// The most members or samples that are asked, since the work grows with the cube of their number.
inline constexpr std::size_t panel_size = 100;

/// The figures that decide a batch of this size are CVODE's; the others may come from an
/// `ode::Sketch`.
std::vector<Matrix> disagreements(const seldom::Ensemble& ensemble, const data::Dataset& candidates,
                                  std::size_t batch,
                                  const seldom::Mapper& map = seldom::map_on_threads);

/// A sample predicts the chance that each measured node reads as on; the noise is that of the
/// reading.
std::vector<Matrix> disagreements(const pbtn::Posterior& posterior,
                                  const data::Dataset& candidates);

}  // namespace sigweave::workflows
