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

/// Values at or under zero, beyond a stray few, need a background of their own size.
Scale log_link(std::vector<double> values);

/// Maps the range of the replicate means into (0, 1), with room at both ends.
void fit_range(Scale& scale, const std::vector<double>& means, const Recipe::Readouts& recipe);

/// A scale a signal, with no origin or span yet, and the least background that its values allow.
/// Under `automatic`, a signal that is no intensity stays linear beside those that are.
std::vector<Scale> plain_links(const data::Dataset& data, ScaleChoice choice);

/// Gives `links` their backgrounds and ranges. The data must be free of outliers.
std::vector<Scale> fit_scales(const data::Dataset& data, std::vector<Scale> links,
                              ScaleChoice choice, const Recipe::Readouts& recipe);

}  // namespace sigweave::seldom
