#pragma once

#include <vector>

#include "data/dataset.hpp"
#include "seldom/scale.hpp"
#include "seldom/settings.hpp"

namespace sigweave::seldom {

/// `log` when the values are positive, not normalised, and noisier the higher they are;
/// otherwise `linear`.
ScaleChoice choose_scale(const data::Dataset& data);

/// A scale a signal. `choice` must not be `automatic`.
std::vector<Scale> fit_scales(const data::Dataset& data, ScaleChoice choice,
                              const Recipe::Readouts& recipe);

}  // namespace sigweave::seldom
