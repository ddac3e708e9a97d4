#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/heat_map.hpp"
#include "report/page.hpp"

namespace sigweave::report {

/// How a method speaks of its edges.
struct EdgeTerms {
  /// What the figure that an edge is called by means.
  std::string meaning;
  /// The heading for `Edge::frequency`.
  std::string frequency_name;
  /// A word or two on an edge; without it, whether it is called.
  std::function<std::string(const data::Edge&)> status = {};
  /// For the heat map; without it, colour follows sureness.
  std::optional<EdgePalette> palette = {};
};

/// A method's own part of a report.
struct MethodPart {
  /// Such as "SELDOM, 100 members".
  std::string description;
  /// How the method works, in the words that its verdicts use.
  std::string introduction;
  EdgeTerms terms;
  std::vector<Judgement> trust = {};
  std::vector<Section> sections = {};
};

}  // namespace sigweave::report
