#include "report/sections/network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_set>

#include "report/figures/network_picture.hpp"
#include "report/figures/proteins.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

std::string status_of(const data::Edge& edge, const RunFacts& run, const EdgeTerms& terms) {
  if (terms.status) return terms.status(edge);
  return run.rests_on_prior(edge) ? "called with prior"
         : run.is_called(edge)    ? "called"
         : run.is_near(edge)      ? "near miss"
                                  : "not called";
}

Rows edge_rows(std::span<const data::Edge> edges, const RunFacts& run, const EdgeTerms& terms) {
  const bool probable = run.network.has_beliefs();
  // A share of holders that an edge is called by stands once.
  const bool has_two_figures = std::ranges::any_of(run.network.edges, [](const data::Edge& edge) {
    return std::abs(edge.sureness() - edge.frequency) > 1e-9;
  });
  Rows rows(edges.size() + 1);
  const auto column = [&](const std::string& heading, const auto& cell_of) {
    rows[0].push_back(heading);
    for (std::size_t e = 0; e < edges.size(); ++e) rows[e + 1].emplace_back(cell_of(edges[e]));
  };
  using Edge = const data::Edge&;
  column("Source", [](Edge e) { return e.source; });
  column("Effect", [](Edge e) { return e.unknown ? "?" : verb_of(e); });
  column("Target", [](Edge e) { return e.target; });
  column("Status", [&](Edge e) { return status_of(e, run, terms); });
  if (terms.differing)
    column("Between lines", [&](Edge e) { return terms.differs(e) ? "differs" : ""; });
  if (probable) column("Probability", [](Edge e) { return chance(e.sureness()); });
  if (probable && run.has_prior())
    column("Data alone", [](Edge e) { return chance(e.belief->evidence); });
  if (run.has_prior()) column("In prior", [&](Edge e) { return run.in_prior(e) ? "yes" : "no"; });
  if (!probable) column("Score", [](Edge e) { return number(e.score); });
  if (has_two_figures)
    column("Share of " + terms.holders, [](Edge e) { return percent(e.frequency); });
  if (probable) {
    column(fmt::format("Size (95% of {})", terms.holders), [](Edge e) {
      return with_interval(e.belief->effect, e.belief->effect_lower, e.belief->effect_upper);
    });
  }
  return rows;
}

void add_edge_table(Section& section, const RunFacts& run, const EdgeTerms& terms) {
  constexpr std::size_t most = 2000;
  const bool whole = static_cast<bool>(terms.status);
  std::vector<data::Edge> edges;
  std::ranges::copy_if(run.network.edges, std::back_inserter(edges), [&](const data::Edge& edge) {
    return whole || run.is_near(edge) || run.in_prior(edge) || terms.differs(edge);
  });
  if (edges.empty()) return;
  section.heading("The edges");
  std::string text = whole             ? "Every edge."
                     : run.has_prior() ? "The called edges, the near misses and those of the prior."
                                       : "The called edges and the near misses.";
  if (edges.size() > most) {
    text += fmt::format(" These are the surest {} of {}; sigweave network lists all.", most,
                        edges.size());
    edges.resize(most);
  }
  if (run.network.has_beliefs()) text += fmt::format(" The size is {}.", terms.size_meaning);
  section.paragraph(text + " Click a heading to sort.");
  section.table(edge_rows(edges, run, terms));
}

/// The edges among the nodes of the first edges.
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

void add_heat_maps(Section& section, const RunFacts& run, const EdgeTerms& terms) {
  constexpr std::size_t readable = 66;
  const EdgePalette palette = terms.palette.value_or(sureness_palette(run.network, run.threshold));
  const std::string key = fmt::format("The row regulates the column{}. Point at a cell for its {}.",
                                      terms.palette ? "" : ", and a sign marks a called edge",
                                      run.network.has_beliefs() ? "probability" : "score");
  const Picture whole = edge_map(run.network, palette, run.data);
  if (run.network.nodes.size() <= readable)
    return section.figure("edges", whole, "Every edge, called or not. " + key);
  section.figure("surest-edges", edge_map(core_of(run.network, readable), palette, run.data),
                 "Every edge among the nodes of the surest ones. " + key);
  Section all;
  all.figure(
      "edges", whole,
      fmt::format("The {} surest edges.", std::min(run.network.edges.size(), most_heat_cells)));
  section.folded(fmt::format("The heat map of all {} nodes", run.network.nodes.size()), all);
}

NetworkPicture called_edges(const RunFacts& run, const EdgeTerms& terms) {
  NetworkPicture picture{.name = "network",
                         .width_meaning = "thicker is surer",
                         .caption =
                             "The called edges. Point at a node to pick out its edges, and click a "
                             "signal to open it."};
  for (const data::Edge& edge : run.network.edges) {
    if (!terms.differs(edge)) continue;
    const bool called = run.is_called(edge);
    picture.arrows.push_back(
        {edge, called ? "differs between lines" : "differs, and is not called in common",
         colour::purple, !called, run.in_prior(edge)});
  }
  for (const data::Edge& edge : run.called().edges) {
    if (terms.differs(edge)) continue;
    const bool helped = run.rests_on_prior(edge);
    picture.arrows.push_back({.edge = edge,
                              .kind = edge.unknown ? "unknown from the data"
                                      : helped     ? "called with the prior's help"
                                                   : "",
                              .dashed = helped,
                              .in_prior = run.in_prior(edge)});
  }
  return picture;
}

}  // namespace

Section network_section(const RunFacts& run, const EdgeTerms& terms) {
  Section section("Network");
  section.paragraph(
      fmt::format("{} Those that reach {} are called, that is, taken as found.", terms.meaning,
                  run.network.has_beliefs() ? percent(run.threshold) : number(run.threshold)));
  if (run.network.edges.empty()) return section;
  add_network_picture(section, called_edges(run, terms), run.data);
  add_heat_maps(section, run, terms);
  add_edge_table(section, run, terms);
  return section;
}

void add_neighbours(Section& section, const std::string& node, const RunFacts& run,
                    const EdgeTerms& terms) {
  // Where little is near, the likeliest still show what the run tried.
  constexpr std::size_t least = 3, most = 40;
  for (const auto& [end, name] :
       {std::pair(&data::Edge::target, "regulator"), {&data::Edge::source, "target"}}) {
    std::vector<data::Edge> edges;
    std::size_t called = 0;
    for (const data::Edge& edge : run.network.edges) {
      if (edge.*end != node || edge.frequency == 0) continue;
      called += run.is_called(edge) ? 1 : 0;
      const bool is_wanted = run.is_given || run.is_near(edge) || terms.differs(edge) ||
                             (called == 0 && edges.size() < least);
      if (is_wanted && edges.size() < most) edges.push_back(edge);
    }
    section.heading(called > 0 ? fmt::format("Its {}s: {} called", name, called)
                    : edges.empty()
                        ? fmt::format("No {} was found", name)
                        : fmt::format("No {} is sure enough to call; the likeliest", name));
    section.table(edge_rows(edges, run, terms));
  }
}

Section neighbours_section(const RunFacts& run, const EdgeTerms& terms) {
  std::vector<Section> panes;
  for (const std::string& signal : by_protein(run.data.signals, run.data))
    add_neighbours(panes.emplace_back(signal), signal, run, terms);
  Section section("Signals");
  section.chooser("Signal", panes);
  return section;
}

}  // namespace sigweave::report
