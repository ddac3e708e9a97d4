#pragma once

#include <span>
#include <vector>

#include "data/network.hpp"
#include "evaluate/differences.hpp"
#include "seldom/trajectories.hpp"

// Effects across cell lines, tested by `evaluate::test_lines`. They are in log2 for a logged
// signal, and otherwise in the data's units.

namespace sigweave::seldom {

/// For each edge of the common network that is called there, or that enough members hold: how far
/// its target moves in each line as its source rises through the panel's range.
std::vector<evaluate::Profile> edge_profiles(const Ensemble& panel, const data::Network& common);

/// The same for these edges in separate runs. A member without the edge counts as no effect.
std::vector<evaluate::Profile> edge_profiles(std::span<const Ensemble> runs,
                                             std::span<const data::Edge> edges);

/// For each condition that a line knows and each signal: the change against the control, as
/// `forecast_changes` gives it, averaged over the line's times after zero.
std::vector<evaluate::Profile> treatment_profiles(std::span<const Ensemble> lines);

}  // namespace sigweave::seldom
