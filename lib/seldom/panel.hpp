#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "seldom/ensemble.hpp"
#include "seldom/fit.hpp"

// A panel's ensemble holds the common models, and each line's beside them. Taken apart, each line
// is an ensemble like that of a run on it alone.

namespace sigweave::seldom {

/// One for a single line. They have blends if the panel has.
std::vector<Ensemble> split_lines(Ensemble panel);

/// The same, learning a panel's blends if its run has not: its lines cannot do so alone.
std::vector<Ensemble> blended_lines(Ensemble panel);

/// The place of a line, which for a single line need not be named. Throws InputError for another
/// name, and for none in a panel.
std::size_t line_named(const data::Dataset& data, std::string_view name);

/// The data of a line, with an empty experiment for each condition that only other lines have: all
/// the treatments and doses that it can predict as tried.
data::Dataset known_conditions(const Ensemble& line);

/// In a panel too, by their places in the whole data.
std::vector<data::Place> outliers_of(const Frame& frame);

/// How many members the blends and fits come from: `summary_members`, or fewer for many lines.
std::size_t summary_size(const data::Dataset& data);

/// Has an entry a line, for its median signal, where each of `lines` has one a signal.
Fits median_fits(std::span<const Fits> lines);

/// Over the lines.
double pooled_rmse(std::span<const Fits> lines, Fit Fits::* fit);
SelfCheck pooled_check(std::span<const Blend> lines, SelfCheck Blend::* check);

}  // namespace sigweave::seldom
