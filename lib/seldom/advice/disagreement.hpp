#pragma once

#include <cstddef>
#include <vector>

#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

enum class Scrutiny {
  /// The whole panel is asked about every candidate.
  all,
  /// Where there are very many candidates for so many signals, a few members pick the promising
  /// ones first. The others get an empty matrix.
  shortlist,
};

/// `evaluate::disagreement` of the first `evaluate::panel_size` members, for each experiment of
/// `candidates`, whose treatments start with the run's. The figures that decide a batch of this
/// size are CVODE's; the others may come from an `ode::Sketch`. Every rank must call it.
std::vector<Matrix> disagreements(const Ensemble& ensemble, const data::Dataset& candidates,
                                  std::size_t batch, Scrutiny scrutiny = Scrutiny::all,
                                  const Mapper& map = map_on_threads);

}  // namespace sigweave::seldom
