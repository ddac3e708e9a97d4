#include <algorithm>
#include <map>
#include <utility>

#include "data/network_io.hpp"
#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

/// A row a line that is neither empty nor a comment, with the whole line as its one cell.
Table lines_of(std::string_view bytes, const std::string& source) {
  const std::string text = composed(plain_text(bytes, source));
  Table table{.source = source};
  std::size_t number = 1;
  for (std::size_t start = 0; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string line = text.substr(start, end - start);
    if (!trim(line).empty() && !line.starts_with("# ")) table.rows.push_back({number, {line}});
    start = end + 1;
  }
  if (table.rows.empty()) throw InputError("{}: the file is empty", source);
  return table;
}

bool is_gate(std::string_view name) {
  return name.size() > 3 && lower(name).starts_with("and") &&
         name.find_first_not_of("0123456789", 3) == std::string_view::npos;
}

/// Names may hold spaces where tabs separate them.
std::vector<std::string> sif_fields(const std::string& line) {
  std::vector<std::string> by_tabs = split(line, "\t");
  std::vector<std::string> by_blanks = split(line, "\t ");
  const auto is_edge = [](const auto& fields) { return fields.size() > 2 && is_sign(fields[1]); };
  if (is_edge(by_tabs)) return by_tabs;
  return is_edge(by_blanks) || line.find('\t') == std::string::npos ? by_blanks : by_tabs;
}

struct Gate {
  const Row* row = nullptr;
  std::vector<Edge> inputs;
  std::vector<std::string> outputs;
};

void add_gates(const Table& table, const std::map<std::string, Gate>& gates,
               NetworkBuilder& builder) {
  int number = 0;
  for (const auto& [name, gate] : gates) {
    if (gate.inputs.empty() || gate.outputs.empty()) {
      throw table.error(*gate.row, fmt::format("the gate {} needs inputs and an output", name));
    }
    for (const std::string& output : gate.outputs) {
      ++number;
      for (const Edge& input : gate.inputs) {
        builder.add({.source = input.source, .target = output, .sign = input.sign, .gate = number});
      }
    }
  }
}

/// Lines of "A (1) B = 0.8", below an optional line that names the attribute.
Network read_eda(const Table& table) {
  NetworkBuilder builder;
  for (const Row& row : table.rows) {
    std::string line = row.cells[0];
    std::ranges::replace(line, '\t', ' ');
    const std::size_t equals = line.rfind('=');
    if (equals == std::string::npos && &row == table.rows.data()) continue;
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

Network read_sif(const Table& table) {
  NetworkBuilder builder;
  std::map<std::string, Gate> gates;
  const auto gate = [&](const std::string& name, const Row& row) -> Gate& {
    return gates.try_emplace(name, Gate{&row}).first->second;
  };
  for (const Row& row : table.rows) {
    const std::vector<std::string>& fields = row.cells;
    if (fields.size() == 2 || (fields.size() == 1 && split(fields[0], ",;").size() > 2)) {
      throw table.error(row, fmt::format("\"{:.80}\" is not SOURCE SIGN TARGET, separated by tabs "
                                         "or spaces",
                                         join(fields, " ")));
    }
    if (const auto gap = std::ranges::find_if(fields, &std::string::empty); gap != fields.end()) {
      throw table.error(row, gap - fields.begin(), "the cell is empty");
    }
    if (!is_gate(fields[0])) builder.add(fields[0]);
    if (fields.size() == 1) continue;
    if (!is_sign(fields[1])) {
      throw table.error(row, 1, fmt::format("the sign is \"{:.40}\", not 1 or -1", fields[1]));
    }
    for (const std::string& target : std::span(fields).subspan(2)) {
      Edge edge{.source = fields[0], .target = target, .sign = fields[1][0] == '-' ? -1 : 1};
      if (is_gate(edge.source)) {
        if (edge.sign < 0 || is_gate(target)) {
          throw table.error(row, "an AND gate's output must be positive, and not another gate");
        }
        gate(edge.source, row).outputs.push_back(target);
        builder.add(target);
      } else if (is_gate(target)) {
        gate(target, row).inputs.push_back(std::move(edge));
      } else {
        builder.add(std::move(edge));
      }
    }
  }
  add_gates(table, gates, builder);
  return std::move(builder).take();
}

Network parse_network(std::string_view bytes, const std::string& source,
                      std::span<const std::string> matrix_names) {
  const std::string extension = extension_of(source);
  if (extension == ".eda") return read_eda(lines_of(bytes, source));
  if (extension == ".graphml" || extension == ".dot") {
    throw InputError("{}: networks are read from SIF, EDA, an edge list or a matrix", source);
  }
  if (extension != ".sif") return read_network_table(parse_grid(bytes, source), matrix_names);
  Table table = lines_of(bytes, source);
  for (Row& row : table.rows) row.cells = sif_fields(row.cells[0]);
  return read_sif(table);
}

Network read_network(const std::filesystem::path& path, std::span<const std::string> matrix_names) {
  return parse_network(read_file(path), path.string(), matrix_names);
}

}  // namespace sigweave::data
