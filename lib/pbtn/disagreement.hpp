#pragma once

#include <vector>

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// `evaluate::disagreement` of `evaluate::panel_size` samples, for each experiment of `candidates`,
/// whose treatments start with the run's. A sample predicts the chance that each measured node
/// reads as on; the noise is that of the reading.
std::vector<Matrix> disagreements(const Posterior& posterior, const data::Dataset& candidates);

}  // namespace sigweave::pbtn
