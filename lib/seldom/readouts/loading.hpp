#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"
#include "seldom/scale.hpp"

namespace sigweave::seldom {

/// Whether a signal takes part in its sample's loading error: among logged signals, a linear one
/// does not.
std::vector<bool> loaded_signals(std::span<const Scale> scales);

/// For each sample, experiment after experiment: the error that all its signals share, in the units
/// of their link. It is what they have in common beside a smooth surface through the data, shrunk
/// by its reliability. Empty when the data show none. `smooth` is that surface at the rows of the
/// observations.
std::vector<double> estimate_loadings(const data::Dataset& data, std::span<const Scale> scales,
                                      const Matrix& smooth);

}  // namespace sigweave::seldom
