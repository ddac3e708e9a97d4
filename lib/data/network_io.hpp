#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/network.hpp"

namespace sigweave::data {

enum class NetworkFormat { tsv, csv, sif, eda, graphml, dot };

/// By extension; no path is TSV. An unknown extension is an InputError: ask before any long work.
NetworkFormat network_format(const std::filesystem::path& path);

/// What becomes of a SIF's AND gate that lacks inputs or an output, inhibits, or joins another
/// gate. A model needs sound gates, but for a prior such a one is only a step on a path.
enum class BrokenGates { refuse, as_nodes };

/// Reads SIF (.sif), EDA (.eda), or a table that is an edge list or a square matrix whose rows
/// regulate its columns. A matrix without names takes `matrix_names`.
Network read_network(const std::filesystem::path& path,
                     std::span<const std::string> matrix_names = {},
                     BrokenGates broken = BrokenGates::refuse);
/// The extension of `source` picks the format.
Network parse_network(std::string_view bytes, const std::string& source,
                      std::span<const std::string> matrix_names = {},
                      BrokenGates broken = BrokenGates::refuse);

/// Every edge is written, in order. SIF and EDA know no mixed sign, and write it as 1.
std::string format_network(const Network& network, NetworkFormat format);

/// A warning of the edges whose mixed or unknown sign this format writes as 1, if there are any.
std::optional<std::string> lost_signs(const Network& network, NetworkFormat format);

/// A DOT string that Graphviz draws as exactly this text.
std::string dot_quoted(std::string_view text);

}  // namespace sigweave::data
