#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "report/panel.hpp"

namespace sigweave::report {

/// The width of the page's column, in pixels.
inline constexpr double page_width = 1040;

/// Equal panels in rows, below a line for a legend.
class PanelGrid {
 public:
  PanelGrid(std::size_t panels, std::size_t most_columns, double panel_height, double gap = 16);

  Figure& figure() { return figure_; }
  /// The next panel. Its title is cut to fit, and only panels on the left label a `shared_y` axis.
  Panel next(const std::string& title, const Axis& x, const Axis& y, bool shared_y = true);

 private:
  std::size_t panels_;
  std::size_t columns_;
  std::size_t used_ = 0;
  double gap_;
  double width_;
  double height_;
  Figure figure_;
};

/// One mark on each row of a `row_chart`.
struct RowSeries {
  std::string name;
  Style style;
  Numbers values;
  /// If given, each mark is a line from its value to this one.
  Numbers ends = {};
};

/// Named rows against one axis. `guides` are dashed lines across all rows.
std::string row_chart(std::span<const std::string> rows, std::span<const RowSeries> series,
                      const std::string& label, const Numbers& guides = {});

/// Adds a histogram, with a line at `marked`.
void add_histogram(Figure& figure, const Box& box, const Numbers& values, const std::string& label,
                   const std::string& counted, double marked);

}  // namespace sigweave::report
