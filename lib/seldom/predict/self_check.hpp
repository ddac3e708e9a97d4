#pragma once

#include <span>
#include <vector>

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// A row for each time after zero of each of a bag's experiments in one line, in model units.
struct BagPrediction {
  std::size_t line = 0, bag = 0;
  Matrix estimate, mechanism;
};

/// One a line, over the bags' single readings. The baselines, too, see only the other experiments.
std::vector<SelfCheck> check_against_baselines(std::span<const Ensemble> lines,
                                               std::span<const BagPrediction> predictions);

}  // namespace sigweave::seldom
