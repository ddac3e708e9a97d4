#pragma once

#include <span>

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// A row for each time after zero of each of a bag's experiments, in model units.
struct BagPrediction {
  const Bag* bag = nullptr;
  Matrix estimate, mechanism;
};

/// Over the bags' single readings. The baselines, too, see only the other experiments.
SelfCheck check_against_baselines(const Ensemble& ensemble,
                                  std::span<const BagPrediction> predictions);

}  // namespace sigweave::seldom
