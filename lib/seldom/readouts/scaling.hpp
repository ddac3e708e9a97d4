#pragma once

#include <vector>

#include "data/dataset.hpp"
#include "seldom/scale.hpp"
#include "seldom/settings.hpp"

// No rule here depends on the data's unit, and a constant or empty column has no say in any.

namespace sigweave::seldom {

/// `log` for intensities and ratios: most signals are positive but for a background, and noisier
/// the higher they are. Otherwise `linear`.
ScaleChoice choose_scale(const data::Dataset& data);

/// A scale a signal, with no origin or span yet, and the least background that its values allow.
/// Under `automatic`, a signal that is no intensity stays linear beside those that are.
std::vector<Scale> plain_links(const data::Dataset& data, ScaleChoice choice);

/// Gives `links` their backgrounds and ranges. The data must be free of outliers.
std::vector<Scale> fit_scales(const data::Dataset& data, std::vector<Scale> links,
                              ScaleChoice choice, const Recipe::Readouts& recipe);

}  // namespace sigweave::seldom
