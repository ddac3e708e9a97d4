#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "report/draw/picture.hpp"
#include "report/draw/plot.hpp"

namespace sigweave::report {

/// A tile that holds one plot.
struct Tile {
  double width = wide_tile;
  /// Of the plot's box.
  double height = 170;
  Axis x, y;
};

using Draw = std::function<void(Plot&)>;

void add_plot(Picture& picture, const Tile& tile, const std::string& title, const Draw& draw);

/// Tiles with the same axes, which the page holds once.
class SharedAxes {
 public:
  /// `id` is unique in the page. There is room for the longest of `titles`.
  SharedAxes(std::string id, Tile tile, std::span<const std::string> titles);

  void add_plot(Picture& picture, const std::string& title, const Draw& draw);

 private:
  std::string id_;
  Tile tile_;
  Box box_;
  bool is_defined_ = false;
};

/// Like marks in a row chart.
struct RowSeries {
  /// For the legend; empty for none.
  std::string name;
  Style style;
  Numbers values;
  /// If given, each mark is a line from its value to this one.
  Numbers ends = {};
  /// Each mark's row; empty for one mark on each.
  std::vector<std::size_t> rows = {};
};

struct RowChart {
  std::vector<std::string> rows;
  std::vector<RowSeries> series;
  /// Dashed lines across all rows.
  Numbers guides = {};
  /// Stands on each tile.
  std::string title = {};

  /// Covers the marks and the guides.
  Axis axis(std::string label, Axis::Warp warp = Axis::Warp::linear) const;
  std::vector<Key> keys() const;
};

/// Named rows against one axis, in up to three tiles.
void add_rows(Picture& picture, const RowChart& chart, const Axis& axis);
/// The same with its legend, on a linear axis.
Picture row_picture(const RowChart& chart, const std::string& label);

/// With a line at `marked`. The tile's axes need only their labels.
void add_histogram(Picture& picture, Tile tile, const std::string& title, const Numbers& values,
                   double marked);

}  // namespace sigweave::report
