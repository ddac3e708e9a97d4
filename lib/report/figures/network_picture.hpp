#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dataset.hpp"
#include "data/network.hpp"
#include "report/page.hpp"

namespace sigweave::report {

/// An edge as it is drawn. Its head shows its sign.
struct Arrow {
  data::Edge edge;
  /// What its colour and dashes mean, for the key; empty for the colour of its sign.
  std::string kind = {};
  std::string_view colour = {};
  bool dashed = false;
  /// It then starts with a dot.
  bool in_prior = false;
};

/// What an edge's width shows: its sureness, under this name, or without one nothing.
struct NetworkPicture {
  std::string name;
  std::vector<Arrow> arrows;
  std::string width_meaning;
  std::string caption;

  /// Arrows of one kind.
  void add(std::span<const data::Edge> edges, const std::string& kind, std::string_view colour,
           bool dashed = false);
};

/// Draws as many of the first arrows as stay readable, with a key. A box joins a protein's sites.
void add_network_picture(Section& section, const NetworkPicture& network,
                         const data::Dataset& data);

}  // namespace sigweave::report
