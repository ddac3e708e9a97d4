#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dataset.hpp"

// Several cell lines as one data set.

namespace sigweave::data {

inline constexpr std::size_t line_limit = 2000;

/// Moves each value to its place in a row of `size`, whose other cells are `absent`.
void spread(std::vector<double>& values, std::span<const std::size_t> places, std::size_t size,
            double absent);

/// Lines with the same signals. A treatment that a line lacks is zero there. One line stays as it
/// is. Throws InputError for one name of two lines, a treatment of two kinds, and lines that no
/// signal joins to the others.
Dataset join_lines(std::vector<Dataset> lines);

/// Each has all of the panel's signals and treatments.
std::vector<Dataset> split_lines(const Dataset& panel);

/// A panel's, or else the one name.
std::vector<std::string> lines_of(const Dataset& data);

/// By its name as written, or else in another letter case or spelling.
std::optional<std::size_t> find_line(std::span<const std::string> lines, std::string_view name);

}  // namespace sigweave::data
