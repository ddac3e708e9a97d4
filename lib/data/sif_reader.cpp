#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "data/headings.hpp"
#include "data/network_parts.hpp"
#include "data/portable_names.hpp"
#include "data/row_reader.hpp"

namespace sigweave::data {
namespace {

bool is_edge(const std::vector<std::string>& fields) {
  return fields.size() > 2 && sign_named(fields[1]);
}

/// A comment starts at a # after a blank, unless that is part of a name such as "siRNA #2".
std::string_view without_comment(std::string_view line) {
  for (std::size_t at = line.find('#', 1); at < line.size(); at = line.find('#', at + 1)) {
    const bool numbers_a_name = line[at - 1] == ' ' && is_number(line.substr(at + 1, 1));
    if ((line[at - 1] == ' ' || line[at - 1] == '\t') && !numbers_a_name) return line.substr(0, at);
  }
  return line;
}

/// Names may hold spaces where tabs or commas separate them, or inside quotes.
std::vector<std::string> fields_of(std::string_view line, std::string_view source) {
  const auto split_at = [&](char separator, std::string_view text) {
    std::vector<std::string> fields =
        RowReader(text, separator, source).next().value_or(Row()).cells;
    std::erase(fields, std::string_view());
    return fields;
  };
  std::vector<std::string> by_tabs = split_at('\t', line);
  if (is_edge(by_tabs)) return by_tabs;
  std::string spaced(line);
  std::ranges::replace(spaced, '\t', ' ');
  std::vector<std::string> by_blanks = split_at(' ', spaced);
  if (is_edge(by_blanks)) return by_blanks;
  for (const char separator : {',', ';'}) {
    std::vector<std::string> fields = split_at(separator, line);
    if (is_edge(fields) || heads_edge_list(fields)) return fields;
  }
  return !line.contains('\t') ? by_blanks : by_tabs;
}

/// In "A<tab>1<tab>B C", B and C are two targets if they are nodes elsewhere.
void part_targets(std::vector<Row>& rows) {
  std::set<std::string> names;
  for (const Row& row : rows) names.insert(row.cells.begin(), row.cells.end());
  std::set<std::string> sources;
  for (const Row& row : rows) sources.insert(row.cells[0]);
  for (Row& row : rows) {
    if (row.cells.size() != 3 || sources.contains(row.cells[2])) continue;
    const std::vector<std::string> words = split(row.cells[2], " ");
    const auto is_node = [&](const std::string& word) {
      return names.contains(word) && !sign_named(word);
    };
    if (words.size() < 2 || !std::ranges::all_of(words, is_node)) continue;
    row.cells.pop_back();
    row.cells.append_range(words);
  }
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

/// The edges of one line. A number after a single target is its weight.
std::vector<Edge> edges_in(const Table& table, const Row& row) {
  const std::vector<std::string>& fields = row.cells;
  if (fields.size() == 2 || (fields.size() == 1 && split(fields[0], ",;").size() > 2)) {
    throw table.error(row, fmt::format("\"{:.80}\" is not SOURCE SIGN TARGET, separated by tabs "
                                       "or spaces",
                                       join(fields, " ")));
  }
  if (const auto gap = std::ranges::find_if(fields, &std::string::empty); gap != fields.end()) {
    throw table.error(row, gap - fields.begin(), "the cell is empty");
  }
  if (fields.size() == 1) return {};
  const std::optional<int> sign = sign_named(fields[1]);
  if (!sign) {
    throw table.error(row, 1,
                      fmt::format("the sign is \"{:.40}\", not 1, -1, or a word such as activates, "
                                  "inhibits or pp",
                                  fields[1]));
  }
  if (fields.size() == 4 && is_number(fields[3]) && !is_number(fields[2])) {
    return {{fields[0], fields[2], std::abs(table.number(row, 3)), *sign}};
  }
  std::vector<Edge> edges;
  for (const std::string& target : std::span(fields).subspan(2)) {
    edges.push_back({.source = fields[0], .target = target, .sign = *sign});
  }
  return edges;
}

Network renamed(const Network& network, const std::map<std::string, std::string>& true_names) {
  const auto name = [&](const std::string& node) {
    return true_names.contains(node) ? true_names.at(node) : node;
  };
  NetworkBuilder builder;
  for (const std::string& node : network.nodes) builder.add(name(node));
  for (Edge edge : network.edges) {
    edge.source = name(edge.source);
    edge.target = name(edge.target);
    builder.add(std::move(edge));
  }
  return std::move(builder).take();
}

std::set<std::string> broken_gates(const Table& table) {
  std::set<std::string> broken, sources, targets;
  for (const Row& row : table.rows) {
    for (const Edge& edge : edges_in(table, row)) {
      if (is_gate(edge.source)) sources.insert(edge.source);
      if (is_gate(edge.target)) targets.insert(edge.target);
      if (is_gate(edge.source) && (edge.sign < 0 || is_gate(edge.target)))
        broken.insert({edge.source, edge.target});
    }
  }
  std::ranges::set_symmetric_difference(sources, targets, std::inserter(broken, broken.end()));
  return broken;
}

}  // namespace

Network read_sif(const Table& table, BrokenGates broken) {
  const auto plain =
      broken == BrokenGates::as_nodes ? broken_gates(table) : std::set<std::string>();
  const auto is_sound_gate = [&](const std::string& name) {
    return is_gate(name) && !plain.contains(name);
  };
  NetworkBuilder builder;
  std::map<std::string, Gate> gates;
  const auto gate = [&](const std::string& name, const Row& row) -> Gate& {
    return gates.try_emplace(name, Gate{&row}).first->second;
  };
  for (const Row& row : table.rows) {
    std::vector<Edge> edges = edges_in(table, row);
    if (!is_sound_gate(row.cells[0])) builder.add(row.cells[0]);
    for (Edge& edge : edges) {
      if (is_sound_gate(edge.source)) {
        if (edge.sign < 0 || is_sound_gate(edge.target)) {
          throw table.error(row, "an AND gate's output must be positive, and not another gate");
        }
        gate(edge.source, row).outputs.push_back(edge.target);
        builder.add(edge.target);
      } else if (is_sound_gate(edge.target)) {
        gate(edge.target, row).inputs.push_back(edge);
      } else {
        builder.add(std::move(edge));
      }
    }
  }
  add_gates(table, gates, builder);
  return std::move(builder).take();
}

Network parse_sif(std::string_view bytes, const std::string& source, BrokenGates broken) {
  Table table = lines_of(bytes, source);
  std::map<std::string, std::string> true_names;
  for (Row& row : table.rows) {
    const std::string line = std::move(row.cells[0]);
    if (auto names = SifNames::read_comment(line)) true_names.insert(std::move(*names));
    row.cells =
        is_comment(line) ? std::vector<std::string>() : fields_of(without_comment(line), source);
  }
  std::erase_if(table.rows, [](const Row& row) { return row.cells.empty(); });
  if (table.rows.empty()) throw InputError("{}: the file is empty", source);
  const std::vector<std::string>& top = table.rows[0].cells;
  if (top.size() == 3 && is_one_of(top[1], {"interaction", "interactiontype", "sign", "relation",
                                            "effect", "type", "edge"})) {
    table.rows.erase(table.rows.begin());
  } else if (!is_edge(top) && heads_edge_list(top)) {
    return parse_network_table(bytes, source, {}, broken);
  }
  part_targets(table.rows);
  Network network = read_sif(table, broken);
  return true_names.empty() ? network : renamed(network, true_names);
}

}  // namespace sigweave::data
