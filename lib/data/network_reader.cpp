#include <algorithm>
#include <utility>

#include "data/network_io.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

/// Lines of "A (1) B = 0.8", below an optional line that names the attribute.
Network read_eda(const Table& table) {
  NetworkBuilder builder;
  bool first = true;
  for (const Row& row : table.rows) {
    std::string line = row.cells[0];
    if (is_comment(line)) continue;
    std::ranges::replace(line, '\t', ' ');
    const std::size_t equals = line.rfind('=');
    if (std::exchange(first, false) && equals == std::string::npos) continue;
    const std::size_t open = std::min(line.find(" (1) "), line.find(" (-1) "));
    const std::size_t close = open < equals ? line.find(')', open) : std::string::npos;
    const auto part = [&](std::size_t from, std::size_t to) {
      return std::string(trim(line.substr(from, to - from)));
    };
    const auto score = parse_number(part(equals + 1, line.size()));
    if (close >= equals || !score || *score < 0 || part(0, open).empty() ||
        part(close + 1, equals).empty()) {
      throw table.error(row,
                        fmt::format("\"{:.80}\" is not SOURCE (1 or -1) TARGET = SCORE", line));
    }
    builder.add({part(0, open), part(close + 1, equals), *score, line[open + 2] == '-' ? -1 : 1});
  }
  return std::move(builder).take();
}

}  // namespace

Network parse_network(std::string_view bytes, const std::string& source,
                      std::span<const std::string> matrix_names, BrokenGates broken) {
  const std::string extension = extension_of(source);
  if (extension == ".eda") return read_eda(lines_of(bytes, source));
  if (extension == ".graphml" || extension == ".dot") {
    throw InputError("{}: networks are read from SIF, EDA, an edge list or a matrix", source);
  }
  if (extension == ".sif") return parse_sif(bytes, source, broken);
  return parse_network_table(bytes, source, matrix_names, broken);
}

Network read_network(const std::filesystem::path& path, std::span<const std::string> matrix_names,
                     BrokenGates broken) {
  return parse_network(read_file(path), path.string(), matrix_names, broken);
}

}  // namespace sigweave::data
