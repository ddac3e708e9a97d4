#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sigweave::report {

/// Lays a DOT graph out with Graphviz's `dot` program, and returns the svg element; none if `dot`
/// is not installed. Running the program, not linking it, spares the compute nodes the library.
std::optional<std::string> draw_graph(std::string_view dot);

inline bool has_graphviz() { return draw_graph("digraph {}").has_value(); }

}  // namespace sigweave::report
