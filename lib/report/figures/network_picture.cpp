#include "report/figures/network_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "data/network_io.hpp"
#include "data/text.hpp"
#include "report/draw/graphviz.hpp"
#include "report/figures/proteins.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

using data::dot_quoted;

/// More than this is a tangle, and takes Graphviz seconds.
constexpr std::size_t most_drawn_edges = 120;
constexpr std::size_t label_letters = 32;
constexpr std::string_view signal_fill = "#F4F4F4";
constexpr std::string_view input_fill = "#FBF3B8";
constexpr std::string_view protein_fill = "#DCEBF5";

/// Turns arrows into DOT, and notes in a key each mark that it uses.
class Drawing {
 public:
  Drawing(std::span<const Arrow> arrows, const data::Dataset& data,
          const std::string& width_meaning)
      : data_(data), is_weighted_(!width_meaning.empty()) {
    // Graphviz breaks cycles in the order of the nodes, so starting with the inputs puts them on
    // top.
    for (const Arrow& arrow : arrows) {
      const auto feeds = [&](const Arrow& other) { return other.edge.target == arrow.edge.source; };
      if (std::ranges::none_of(arrows, feeds)) id_of(arrow.edge.source);
      has_sign_colours_ = has_sign_colours_ || arrow.colour.empty();
      highest_ = std::max(highest_, arrow.edge.sureness());
    }
    for (const Arrow& arrow : arrows) add(arrow);
    if (is_weighted_)
      note(edge_keys_, {Style::area(colour::grey), width_meaning, "m1 9l20-2.5v5z"});
    group_sites();
    room_ = arrows.size() < 25 ? 1.7 : 1;
  }

  std::string dot() const {
    // Long names stack better in columns than side by side.
    const bool wide =
        std::ranges::any_of(ids_, [](const auto& id) { return id.first.size() > 10; });
    return fmt::format(
        "digraph network {{ graph [rankdir={}, newrank=true, nodesep={:.2f}, ranksep={:.2f}, "
        "pad=0.1, "
        "tooltip=\" \", fontname=Helvetica, fontsize=10];\n"
        "node [shape=box, style=\"rounded,filled\", fillcolor=\"{}\", color=\"#999999\", "
        "fontname=Helvetica, fontsize=10, height=0.26, width=0.5, margin=\"0.08,0.03\"];\n"
        "edge [arrowsize=0.7];\n{}{}}}\n",
        wide ? "LR" : "TB", 0.14 * room_, 0.34 * room_, signal_fill, nodes_, arrows_);
  }

  void add_keys(Picture& picture) const {
    for (const auto* keys : {&kind_keys_, &edge_keys_, &node_keys_}) picture.legend(*keys);
  }

 private:
  static void note(std::vector<Key>& keys, Key key) {
    if (!std::ranges::contains(keys, key.label, &Key::label)) keys.push_back(std::move(key));
  }

  void note_node(std::string_view fill, std::string_view border, double width, const char* label,
                 bool round) {
    const Style style{Style::Mark::area, fmt::format(R"(fill="{}" stroke="{}" stroke-width="{}")",
                                                     fill, border, width)};
    note(node_keys_,
         {style, label, round ? "m2 9a9 6 0 0 0 18 0a9 6 0 0 0-18 0" : "m2 3h18v12h-18z"});
  }

  std::string node_look(const std::string& name) {
    std::string look;
    const auto is_aimed = [&](const data::Treatment& t) {
      return data::index_of(t.targets, name).has_value();
    };
    if (std::ranges::any_of(data_.treatments, is_aimed)) {
      note_node("#FFFFFF", colour::ink, 2.5, "perturbed", false);
      look = fmt::format(", penwidth=2.5, color=\"{}\"", colour::ink);
    }
    if (data::index_of(data_.signals, name)) {
      note_node(signal_fill, "#999999", 1, "measured", false);
      return look;
    }
    const bool is_input = name.starts_with("TR:") ||
                          std::ranges::contains(data_.treatments, name, &data::Treatment::name);
    const std::string_view fill = is_input ? input_fill : "#FFFFFF";
    note_node(fill, "#999999", 1, is_input ? "treatment" : "not measured", true);
    return fmt::format(", shape=ellipse, margin=0.02, fillcolor=\"{}\"{}", fill, look);
  }

  std::size_t id_of(const std::string& name) {
    const auto [entry, fresh] = ids_.try_emplace(name, ids_.size());
    if (fresh) {
      nodes_ += fmt::format("n{0} [class=n{0}, label={1}, tooltip={2}{3}];\n", entry->second,
                            dot_quoted(shortened(name, label_letters)), dot_quoted(name),
                            node_look(name));
    }
    return entry->second;
  }

  void note_marks(const Arrow& arrow) {
    const int sign = arrow.edge.sign;
    note(edge_keys_, {Style::line(has_sign_colours_ ? colour::of_sign(sign) : colour::ink),
                      sign > 0   ? "activates"
                      : sign < 0 ? "inhibits"
                                 : "either sign",
                      sign > 0   ? "m1 9h19m-6-4l6 4l-6 4"
                      : sign < 0 ? "m1 9h18m0-5v10"
                                 : "m1 9h13a3 3 0 0 0 6 0a3 3 0 0 0-6 0"});
    if (!arrow.kind.empty()) {
      const std::string_view tone = arrow.colour.empty() ? colour::ink : arrow.colour;
      note(kind_keys_, {arrow.dashed ? Style::dashed(tone, 2) : Style::line(tone, 2), arrow.kind});
    }
    if (arrow.in_prior) {
      note(edge_keys_, {Style::area(colour::ink), "in the prior",
                        "m1 9a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0m7-.6h13v1.2h-13z"});
    }
  }

  void add(const Arrow& arrow) {
    const data::Edge& edge = arrow.edge;
    note_marks(arrow);
    const double weight =
        is_weighted_ && highest_ > 0 ? std::pow(edge.sureness() / highest_, 2) : 0.5;
    std::string tooltip = phrase_of(edge);
    if (is_weighted_)
      tooltip += ": " + (edge.belief ? "probability " + chance(edge.sureness())
                                     : "score " + number(edge.score));
    if (!arrow.kind.empty()) tooltip += ", " + arrow.kind;
    if (arrow.in_prior) tooltip += ", in the prior";
    const std::size_t source = id_of(edge.source);
    const std::size_t target = id_of(edge.target);
    arrows_ += fmt::format(
        "n{0} -> n{1} [class=\"n{0} n{1}\", color=\"{2}\", penwidth={3:.2f}, arrowhead={4}, "
        "weight={5}, tooltip={6}{7}{8}];\n",
        source, target, arrow.colour.empty() ? colour::of_sign(edge.sign) : arrow.colour,
        0.7 + 1.8 * weight,
        edge.sign > 0   ? "normal"
        : edge.sign < 0 ? "teenone, arrowsize=0.9"
                        : "odot",
        1 + std::lround(5 * weight), dot_quoted(tooltip), arrow.dashed ? ", style=dashed" : "",
        arrow.in_prior ? ", dir=both, arrowtail=dot" : "");
  }

  void group_sites() {
    std::map<std::string, std::vector<std::string>> sites;
    for (const auto& [signal, protein] : shared_proteins(data_)) {
      if (ids_.contains(signal)) sites[protein].push_back(fmt::format("n{}", ids_.at(signal)));
    }
    for (const auto& [protein, nodes] : sites) {
      if (nodes.size() < 2) continue;
      note_node(protein_fill, protein_fill, 1, "sites of one protein", false);
      nodes_ += fmt::format(
          "subgraph cluster_{} {{ label={}; style=\"rounded,filled\"; color=\"{}\"; margin=4; {} "
          "}}\n",
          nodes.front(), dot_quoted(shortened(protein, label_letters)), protein_fill,
          data::join(nodes, " "));
    }
  }

  const data::Dataset& data_;
  bool is_weighted_;
  bool has_sign_colours_ = false;
  double highest_ = 0;
  double room_ = 1;
  std::map<std::string, std::size_t> ids_;
  std::string nodes_, arrows_;
  std::vector<Key> kind_keys_, edge_keys_, node_keys_;
};

}  // namespace

void NetworkPicture::add(std::span<const data::Edge> edges, const std::string& kind,
                         std::string_view colour, bool dashed) {
  for (const data::Edge& edge : edges) arrows.push_back({edge, kind, colour, dashed});
}

void add_network_picture(Section& section, const NetworkPicture& network,
                         const data::Dataset& data) {
  if (network.arrows.empty()) return;
  const auto drawn =
      std::span(network.arrows).first(std::min(network.arrows.size(), most_drawn_edges));
  const Drawing drawing(drawn, data, network.width_meaning);
  const auto svg = draw_graph(drawing.dot());
  if (!svg)
    return section.paragraph("The network is not drawn here, because Graphviz was not installed.");
  std::string caption = network.caption;
  if (drawn.size() < network.arrows.size()) {
    caption += fmt::format(" Only the first {} of {} edges are drawn.", drawn.size(),
                           network.arrows.size());
  }
  Picture picture;
  drawing.add_keys(picture);
  picture.add(*svg);
  section.figure(network.name, picture, caption);
}

}  // namespace sigweave::report
