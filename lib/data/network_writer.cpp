#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/network_io.hpp"
#include "data/portable_names.hpp"
#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

int binary_sign(const Edge& edge) { return edge.sign < 0 ? -1 : 1; }

bool has_unknown(const Network& network) {
  return std::ranges::any_of(network.edges, &Edge::unknown);
}

constexpr std::array belief_names{"probability",  "evidence",     "effect",
                                  "effect_lower", "effect_upper", "in_prior"};

std::array<double, belief_names.size()> figures_of(const Belief& belief) {
  return {belief.probability,  belief.evidence,     belief.effect,
          belief.effect_lower, belief.effect_upper, belief.in_prior ? 1.0 : 0.0};
}

/// Each figure of the edge's belief that is not missing, as `pattern` of its name and value.
std::string attributes_of(const Edge& edge, fmt::format_string<const char*&, double&> pattern) {
  std::string text;
  if (!edge.belief) return text;
  std::size_t place = 0;
  for (double value : figures_of(*edge.belief)) {
    const char* name = belief_names[place++];
    if (!is_missing(value)) text += fmt::format(pattern, name, value);
  }
  return text;
}

std::string format_table(const Network& network, char separator) {
  const bool gates = std::ranges::any_of(network.edges, [](const Edge& e) { return e.gate != 0; });
  const bool unknown = has_unknown(network);
  TableWriter out(separator);
  constexpr std::size_t usual_row_bytes = 64;
  out.reserve(usual_row_bytes * network.edges.size());
  out.cell("source").cell("target").cell("score").cell("sign").cell("frequency");
  if (network.has_beliefs()) out.cells(belief_names);
  if (gates) out.cell("gate");
  if (unknown) out.cell("unknown");
  out.end_row();
  for (const Edge& edge : network.edges) {
    out.cell(edge.source).cell(edge.target).cell(edge.score).cell(edge.sign).cell(edge.frequency);
    if (edge.belief) out.cells(figures_of(*edge.belief));
    if (gates) out.cell(edge.gate);
    if (unknown) out.cell(edge.unknown ? 1 : 0);
    out.end_row();
  }
  return std::move(out).text();
}

std::string format_sif(const Network& network) {
  const SifNames names(network);
  std::string text;
  std::set<std::string_view> joined;
  std::map<std::pair<std::string_view, int>, std::string> gates;
  for (const Edge& edge : network.edges) {
    joined.insert({edge.source, edge.target});
    std::string target = names.written(edge.target);
    if (edge.gate != 0) {
      const auto [gate, fresh] =
          gates.try_emplace({edge.target, edge.gate}, fmt::format("and{}", gates.size() + 1));
      target = gate->second;
      if (fresh) text += fmt::format("{}\t1\t{}\n", target, names.written(edge.target));
    }
    text += fmt::format("{}\t{}\t{}\n", names.written(edge.source), binary_sign(edge), target);
  }
  for (const std::string& node : network.nodes) {
    if (!joined.contains(node)) text += names.written(node) + '\n';
  }
  return text + names.comments();
}

std::string format_eda(const Network& network) {
  std::string text = "EdgeScore\n";
  for (const Edge& edge : network.edges) {
    text +=
        fmt::format("{} ({}) {} = {}\n", edge.source, binary_sign(edge), edge.target, edge.score);
  }
  return text;
}

std::string format_graphml(const Network& network) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="name" for="node" attr.name="name" attr.type="string"/>
  <key id="score" for="edge" attr.name="score" attr.type="double"/>
  <key id="sign" for="edge" attr.name="sign" attr.type="int"/>
  <key id="frequency" for="edge" attr.name="frequency" attr.type="double"/>
)";
  if (has_unknown(network)) {
    text +=
        R"(  <key id="unknown" for="edge" attr.name="unknown" attr.type="boolean"><default>false</default></key>
)";
  }
  for (const char* name :
       std::span(belief_names).first(network.has_beliefs() ? belief_names.size() : 0)) {
    text += fmt::format("  <key id=\"{0}\" for=\"edge\" attr.name=\"{0}\" attr.type=\"double\"/>\n",
                        name);
  }
  text += "  <graph edgedefault=\"directed\">\n";
  for (const std::string& node : network.nodes) {
    text += fmt::format("    <node id=\"{0}\"><data key=\"name\">{0}</data></node>\n",
                        xml_escaped(node));
  }
  for (const Edge& edge : network.edges) {
    text += fmt::format(
        "    <edge source=\"{}\" target=\"{}\"><data key=\"score\">{}</data>"
        "<data key=\"sign\">{}</data><data key=\"frequency\">{}</data>{}</edge>\n",
        xml_escaped(edge.source), xml_escaped(edge.target), edge.score, edge.sign, edge.frequency,
        attributes_of(edge, "<data key=\"{}\">{}</data>") +
            (edge.unknown ? "<data key=\"unknown\">true</data>" : ""));
  }
  return text + "  </graph>\n</graphml>\n";
}

std::string format_dot(const Network& network) {
  std::string text = "digraph network {\n  node [shape=box, style=rounded];\n";
  for (const std::string& node : network.nodes) text += fmt::format("  {};\n", dot_quoted(node));
  double highest = 0;
  for (const Edge& edge : network.edges) highest = std::max(highest, edge.score);
  for (const Edge& edge : network.edges) {
    const char* head = edge.sign > 0 ? "normal" : edge.sign < 0 ? "tee" : "odot";
    text += fmt::format(
        "  {} -> {} [score=\"{}\", sign={}, frequency=\"{}\"{}, arrowhead={}, "
        "penwidth={:.2f}{}];\n",
        dot_quoted(edge.source), dot_quoted(edge.target), edge.score, edge.sign, edge.frequency,
        attributes_of(edge, ", {}=\"{}\""), head,
        0.3 + (highest > 0 ? 2.7 * edge.score / highest : 0),
        edge.unknown ? ", unknown=true, style=dashed" : "");
  }
  return text + "}\n";
}

}  // namespace

std::string dot_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"' || text[i] == '\\') quoted += '\\';
    quoted += text[i];
    // Graphviz would read "&lt;" as an entity.
    if (text[i] == '&' && text.find(';', i) != std::string_view::npos) quoted += "amp;";
  }
  return quoted + '"';
}

NetworkFormat network_format(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".tsv" || path.empty()) return NetworkFormat::tsv;
  if (extension == ".csv") return NetworkFormat::csv;
  if (extension == ".sif") return NetworkFormat::sif;
  if (extension == ".eda") return NetworkFormat::eda;
  if (extension == ".graphml") return NetworkFormat::graphml;
  if (extension == ".dot") return NetworkFormat::dot;
  throw InputError("{}: a network file ends in .tsv, .csv, .sif, .eda, .graphml or .dot",
                   path.string());
}

std::optional<std::string> lost_signs(const Network& network, NetworkFormat format) {
  if (format != NetworkFormat::sif && format != NetworkFormat::eda) return std::nullopt;
  std::vector<std::string> edges;
  for (const Edge& edge : network.edges) {
    if (edge.sign == 0) edges.push_back(edge.source + " to " + edge.target);
  }
  if (edges.empty()) return std::nullopt;
  return fmt::format(
      "this format has no mixed or unknown sign, so 1 stands for it in {} (.tsv keeps it): {}",
      counted(edges.size(), "edge"), listed(edges, 6));
}

std::string format_network(const Network& network, NetworkFormat format) {
  switch (format) {
    case NetworkFormat::sif:
      return format_sif(network);
    case NetworkFormat::eda:
      return format_eda(network);
    case NetworkFormat::graphml:
      return format_graphml(network);
    case NetworkFormat::dot:
      return format_dot(network);
    default:
      return format_table(network, format == NetworkFormat::csv ? ',' : '\t');
  }
}

}  // namespace sigweave::data
