#include "data/file_kind.hpp"

#include <algorithm>

#include "data/headings.hpp"
#include "data/network_io.hpp"
#include "data/network_parts.hpp"
#include "data/sheet.hpp"

namespace sigweave::data {
namespace {

bool heads_samples(const std::string& cell) {
  const std::optional<Column> column = certain_column(cell);
  return column ? column->role != Role::id && column->role != Role::value : is_sample_heading(cell);
}

/// A wide table of numbers alone may be square. Its signals would then regulate themselves.
bool is_network(std::string_view bytes, const std::string& source) {
  try {
    return std::ranges::none_of(parse_network(bytes, source).edges, [](const Edge& edge) {
      return edge.source == edge.target && edge.score != 1;
    });
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

bool holds_measurements(std::string_view bytes, const std::string& source,
                        const SheetOptions& options) {
  if (extension_of(source) == ".sif" || extension_of(source) == ".eda") return false;
  constexpr std::size_t top_bytes = 1 << 17;  // room for the most treatments
  constexpr std::size_t top_lines = 20;
  const std::vector<std::string> lines = split(bytes.substr(0, top_bytes), "\r\n");
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), top_lines))) {
    const std::vector<std::string> cells = split(line, ",;\t\"");
    const auto has_prefix = [](const std::string& cell) { return !prefix_of(cell).empty(); };
    if (heads_edge_list(cells) && std::ranges::none_of(cells, has_prefix)) return false;
    if (std::ranges::any_of(cells, heads_samples))
      return !is_network(bytes, source) || std::ranges::any_of(cells, has_prefix);
  }
  if (is_network(bytes, source)) return false;
  try {
    const Sheet sheet(bytes, source, {.options = options, .shared = true});
    return !sheet.columns(Role::value).empty() && !sheet.treatments().empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace sigweave::data
