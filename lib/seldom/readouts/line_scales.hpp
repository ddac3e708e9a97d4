#pragma once

#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/scale.hpp"
#include "seldom/settings.hpp"

namespace sigweave::seldom {

/// The link that most of a panel's lines have for each signal, for each line with its own floor.
std::vector<std::vector<Scale>> agreed_links(std::span<const data::Dataset> lines,
                                             ScaleChoice choice);

/// Gives a signal one span in all lines, so that their models can share parameters. Each line's
/// origin takes up its level: how far it lies from the others in the same experiments. Returns the
/// scales of a line of average level. `lines` are without their outliers.
std::vector<Scale> align_scales(std::span<const data::Dataset> lines,
                                std::span<std::vector<Scale>> scales,
                                const Recipe::Readouts& recipe);

}  // namespace sigweave::seldom
