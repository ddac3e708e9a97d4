#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/draw/plot.hpp"
#include "report/figures/heat_map.hpp"

namespace sigweave::report {

/// One thing in each line of a panel.
struct LineRow {
  std::string name;
  /// Missing where a line cannot tell.
  Numbers values;
  /// A flag a line, or none.
  std::vector<bool> marked = {};
};

/// Rows by cell lines, both clustered.
struct LineMap {
  std::string row_title;
  /// Those that matter most first, as a large panel has room for few.
  std::vector<LineRow> rows;
  /// The value at full colour; zero for each row's own largest.
  double full = 0;
  /// For the key. An empty one is left out.
  std::string positive, negative, mark;

  /// How many of the rows are drawn.
  std::size_t drawn(std::size_t lines) const;
  Picture picture(std::span<const std::string> lines) const;
};

}  // namespace sigweave::report
