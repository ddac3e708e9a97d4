#pragma once

#include <span>

#include "smooth/process.hpp"

namespace sigweave::smooth {

/// Keeps a share of each signal's noise variance, and gives the rest to the experiments' own terms.
void keep_noise(Weights& weights, std::span<const double> shares);

}  // namespace sigweave::smooth
