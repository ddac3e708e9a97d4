#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sigweave::data {

/// The number of letters to insert, remove or change to turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// As `listed`, for the message on an unknown name: those that resemble it come first.
std::string listed_nearest(std::string_view unknown, std::span<const std::string> names,
                           std::size_t most = 12);

}  // namespace sigweave::data
