#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "report/figures/heat_map.hpp"
#include "report/page.hpp"

namespace sigweave::report {

/// How a method speaks of its edges.
struct EdgeTerms {
  /// What the figure that an edge is called by means.
  std::string meaning;
  /// What holds an edge, in the plural: "members" or "samples".
  std::string holders;
  /// Completes "The size is", and "Expect 9% of them to be false".
  std::string size_meaning, caveat;
  /// A word or two on an edge; without it, whether it is called.
  std::function<std::string(const data::Edge&)> status = {};
  /// For the heat map; without it, colour follows sureness.
  std::optional<EdgePalette> palette = {};
  /// In a panel: the sources and targets of the edges that differ between its lines.
  std::optional<std::set<std::pair<std::string, std::string>>> differing = {};

  bool differs(const data::Edge& edge) const {
    return differing && differing->contains({edge.source, edge.target});
  }
};

/// A method's own part of a report.
struct MethodPart {
  /// Such as "SELDOM, 100 members".
  std::string description;
  /// How the method works, in the words that its verdicts use.
  std::string introduction;
  EdgeTerms terms;
  /// What the summary says beside the called edges; may be empty.
  std::string finding = {};
  std::vector<Judgement> trust = {};
  std::vector<Section> sections = {};
};

}  // namespace sigweave::report
