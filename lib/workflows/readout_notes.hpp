#pragma once

#include <string>
#include <vector>

#include "seldom/frame.hpp"

namespace sigweave::workflows {

/// What SELDOM assumes of the readings, a sentence each. The first is the scale.
std::vector<std::string> readout_notes(const data::Dataset& data, const seldom::Frame& frame);

/// Such as "ERK = 31 at time 5 under EGF". A shared baseline's stands once.
std::vector<std::string> outlier_names(const data::Dataset& data, const seldom::Frame& frame);

}  // namespace sigweave::workflows
