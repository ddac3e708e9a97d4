#pragma once

#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/scale.hpp"

namespace sigweave::seldom {

/// For each signal, the probability that it moves with time or treatment, rather than being noise.
/// It comes from the Bayes factor of linear models in the design, and needs no estimate of
/// the noise. On pure noise that factor has a mean of 1, whatever the design.
std::vector<double> response_probabilities(const data::Dataset& data,
                                           std::span<const Scale> scales);

}  // namespace sigweave::seldom
