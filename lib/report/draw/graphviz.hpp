#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sigweave::report {

/// Lays a DOT graph out with Graphviz's `dot` program, and returns the svg element; none if `dot`
/// is not installed. Running the program, not linking it, spares the compute nodes the library.
std::optional<std::string> draw_graph(std::string_view dot);

/// Stands in a page in the place of each network that could not be drawn.
inline constexpr std::string_view undrawn_note =
    "The network is not drawn here, because Graphviz was not installed.";

}  // namespace sigweave::report
