#include "report/network_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <unordered_set>

#include "base/statistics.hpp"
#include "data/network_io.hpp"
#include "data/text.hpp"
#include "report/graphviz.hpp"

namespace sigweave::report {
namespace {

using Anchor = TextStyle::Anchor;
using data::dot_quoted;

/// More than this is a tangle, and takes Graphviz seconds.
constexpr std::size_t most_drawn_edges = 120;
constexpr std::size_t label_letters = 26;

std::string node_look(const std::string& name, const data::Dataset& data) {
  const bool targeted = std::ranges::any_of(data.treatments, [&](const data::Treatment& t) {
    return data::index_of(t.targets, name).has_value();
  });
  const char* border = targeted ? ", penwidth=2.5, color=\"#222222\"" : "";
  if (data::index_of(data.signals, name)) return border;
  return fmt::format(", shape=ellipse, margin=0.02, fillcolor=\"{}\"{}",
                     targeted ? "#FFFFFF" : "#FBF3B8", border);
}

const char* caveat(const data::Edge& edge) { return edge.unknown ? ", unknown from the data" : ""; }

std::string as_dot(std::span<const data::Edge> edges, const data::Dataset& data) {
  std::map<std::string, std::size_t> ids;
  std::string nodes, arrows;
  const auto id_of = [&](const std::string& name) {
    const auto [entry, fresh] = ids.try_emplace(name, ids.size());
    if (fresh) {
      nodes += fmt::format("n{0} [class=n{0}, label={1}, tooltip={2}{3}];\n", entry->second,
                           dot_quoted(shortened(name, label_letters)), dot_quoted(name),
                           node_look(name, data));
    }
    return entry->second;
  };
  // Graphviz breaks cycles in the order of the nodes, so starting with the inputs puts them on top.
  for (const data::Edge& edge : edges) {
    if (std::ranges::count(edges, edge.source, &data::Edge::target) == 0) id_of(edge.source);
  }
  const double highest = std::ranges::max(edges, {}, &data::Edge::sureness).sureness();
  for (const data::Edge& edge : edges) {
    const double weight = highest > 0 ? edge.sureness() / highest : 1;
    const std::size_t source = id_of(edge.source);
    const std::size_t target = id_of(edge.target);
    arrows += fmt::format(
        "n{0} -> n{1} [class=\"n{0} n{1}\", color=\"{2}\", penwidth={3:.2f}, arrowhead={4}, "
        "weight={5}, tooltip={6}{7}];\n",
        source, target, colour::tint(colour::of_sign(edge.sign), 0.5 + 0.5 * std::sqrt(weight)),
        0.6 + 2 * weight,
        edge.sign > 0   ? "normal"
        : edge.sign < 0 ? "teenone, arrowsize=0.9"
                        : "odot",
        1 + std::lround(5 * weight),
        dot_quoted(fmt::format("{} → {}: {} {:.3f}{}", edge.source, edge.target,
                               edge.belief ? "probability" : "score", edge.sureness(),
                               caveat(edge))),
        edge.unknown ? ", style=dashed" : "");
  }
  const double room = edges.size() < 25 ? 1.7 : 1;
  // Long names stack better in columns than side by side.
  const bool wide = std::ranges::any_of(ids, [](const auto& id) { return id.first.size() > 10; });
  return fmt::format(
      "digraph network {{ graph [rankdir={}, nodesep={:.2f}, ranksep={:.2f}, pad=0.1, tooltip=\" "
      "\"];\n"
      "node [shape=box, style=\"rounded,filled\", fillcolor=\"#F4F4F4\", color=\"#999999\", "
      "fontname=Helvetica, fontsize=11, height=0.28, width=0.5, margin=\"0.08,0.03\"];\n"
      "edge [arrowsize=0.7];\n{}{}}}\n",
      wide ? "LR" : "TB", 0.16 * room, 0.36 * room, nodes, arrows);
}

/// Each node that stands at one end of some edge, with its place in the network's order.
std::map<std::string, double> places(const data::Network& network, std::string data::Edge::*end) {
  std::unordered_set<std::string_view> used;
  for (const data::Edge& edge : network.edges) used.insert(edge.*end);
  std::map<std::string, double> result;
  for (const std::string& node : network.nodes) {
    if (used.contains(node)) result.try_emplace(node, result.size());
  }
  return result;
}

double label_room(const std::map<std::string, double>& names) {
  double room = 0;
  for (const auto& name : names)
    room = std::max(room, text_width(shortened(name.first, label_letters)));
  return room + 12;
}

/// Three ramps from a score near zero to the highest.
template <class Strength>
void add_ramps(Figure& figure, double x, double threshold, double highest, Strength strength) {
  for (const auto& [sign, name] : {std::pair(1, "activates"), {-1, "inhibits"}, {0, "mixed"}}) {
    figure.text(x + 50, 10, name, {Anchor::end});
    x += 55;
    for (const double score : {threshold / 4, threshold, std::max(threshold, highest)}) {
      figure.rectangle(Style::area(colour::tint(colour::of_sign(sign), strength(score))),
                       {x, 4, 29, 12});
      figure.text(x + 15, 24, fmt::format("{:.2g}", score), {Anchor::middle, false, 9});
      x += 30;
    }
    x += 8;
  }
}

}  // namespace

void add_network_picture(Section& section, std::string_view name, const data::Network& network,
                         const data::Dataset& data, std::string caption) {
  const auto drawn =
      std::span(network.edges).first(std::min(network.edges.size(), most_drawn_edges));
  if (caption.empty()) {
    caption =
        "Blue arrows activate, orange bars inhibit and grey rings are mixed; a thicker edge is "
        "surer. Boxes are measured, ellipses are not, and a heavy border marks a perturbed node. "
        "Point at a node to pick out its edges.";
  }
  if (std::ranges::any_of(drawn, &data::Edge::unknown)) {
    caption += " A dashed edge is unknown: the data say nothing of it.";
  }
  if (drawn.size() < network.edges.size()) {
    caption += fmt::format(" Only the strongest {} of {} edges are drawn.", drawn.size(),
                           network.edges.size());
  }
  if (const auto svg = draw_graph(as_dot(drawn, data))) {
    section.figure(name, *svg, caption);
  } else {
    section.paragraph("The network is not drawn here, because Graphviz was not installed.");
  }
}

data::Network core_of(const data::Network& network, std::size_t most_nodes) {
  std::unordered_set<std::string_view> kept;
  for (const data::Edge& edge : network.edges) {
    if (kept.size() + 2 <= most_nodes) kept.insert({edge.source, edge.target});
  }
  data::Network core{network.nodes};
  std::ranges::copy_if(network.edges, std::back_inserter(core.edges), [&](const data::Edge& edge) {
    return kept.contains(edge.source) && kept.contains(edge.target);
  });
  return core;
}

std::string heat_map(const data::Network& network, double threshold) {
  const auto rows = places(network, &data::Edge::source);
  const auto columns = places(network, &data::Edge::target);
  const auto height = static_cast<double>(rows.size());
  const auto width = static_cast<double>(columns.size());
  const double side = std::clamp(std::floor(440 / std::max(width, height)), 12.0, 34.0);
  const Box box{label_room(rows), 40 + label_room(columns), side * width, side * height};
  Figure figure(std::max(box.x + box.width + 4, 470.0), box.y + box.height + 4);
  const double size = std::min(11.0, side - 1.5);
  const Style grid = Style::line("#EEEEEE", 1);
  for (const auto& [name, row] : rows) {
    const double y = box.y + row * side;
    figure.segment(grid, box.x, y, box.x + box.width, y);
    figure.text(box.x - 5, y + side / 2, shortened(name, label_letters),
                {Anchor::end, false, size});
  }
  for (const auto& [name, column] : columns) {
    const double x = box.x + column * side;
    figure.segment(grid, x, box.y, x, box.y + box.height);
    figure.text(x + side / 2, box.y - 5, shortened(name, label_letters),
                {Anchor::start, true, size});
  }
  figure.rectangle(Style::line("#BBBBBB", 1), box);
  const double highest = network.edges.front().sureness();
  const auto strength = [&](double score) {
    return score <= threshold ? 0.5 * score / threshold
                              : 0.5 + 0.5 * (score - threshold) / (highest - threshold);
  };
  add_ramps(figure, 0, threshold, highest, strength);
  for (const data::Edge& edge :
       std::span(network.edges).first(std::min(network.edges.size(), most_heat_cells))) {
    const double x = box.x + columns.at(edge.target) * side;
    const double y = box.y + rows.at(edge.source) * side;
    figure.cell(
        {x + 0.5, y + 0.5, side - 1, side - 1},
        colour::tint(colour::of_sign(edge.sign), strength(edge.sureness())),
        fmt::format("{} → {}: {:.3f}{}", edge.source, edge.target, edge.sureness(), caveat(edge)));
    if (edge.sign < 0 && edge.sureness() >= threshold)
      figure.text(x + side / 2, y + side / 2, "−", {Anchor::middle});
  }
  return figure.svg();
}

std::string ranking_curves(const evaluate::Ranking& ranking, const evaluate::CurvePoint& called) {
  Numbers false_rate{0}, recall{0}, step_recall, precision;
  for (const evaluate::CurvePoint& point : ranking.curve) {
    step_recall.insert(step_recall.end(), {recall.back(), point.recall});
    precision.insert(precision.end(), 2, point.precision);
    false_rate.push_back(point.false_positive_rate);
    recall.push_back(point.recall);
  }
  const auto unit = [](const char* label) {
    return Axis{.low = -0.02, .high = 1.02, .label = label};
  };
  Figure figure(700, 325);
  Panel roc(figure, {50, 24, 260, 260}, unit("false positive rate"), unit("recall"),
            {fmt::format("AUROC {:.3f}", ranking.auroc)});
  Panel pr(figure, {400, 24, 260, 260}, unit("recall"), unit("precision"),
           {fmt::format("AUPR {:.3f}", ranking.aupr)});
  roc.line(Style::dashed(colour::grey), Numbers{0, 1}, Numbers{0, 1});
  pr.horizontal(Style::dashed(colour::grey), ranking.chance_aupr());
  roc.line(Style::line(colour::blue, 2), false_rate, recall);
  pr.line(Style::line(colour::blue, 2), step_recall, precision);
  if (!is_missing(called.precision)) {
    const Style dot = Style::dots(colour::ink, 8);
    roc.points(dot, Numbers{called.false_positive_rate}, Numbers{called.recall});
    pr.points(dot, Numbers{called.recall}, Numbers{called.precision});
  }
  return figure.svg();
}

}  // namespace sigweave::report
