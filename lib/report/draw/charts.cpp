#include "report/draw/charts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sigweave::report {
namespace {

using Anchor = TextStyle::Anchor;

constexpr double title_size = 10.5;
constexpr double line_height = 13;
constexpr double right_margin = 8;

std::vector<std::string> title_lines(const Tile& tile, const std::string& title) {
  return wrapped(title, tile.width - 10, title_size);
}

/// Below the longest of the titles.
Box box_of(const Tile& tile, std::span<const std::string> titles) {
  std::size_t lines = 0;
  for (const std::string& title : titles) {
    if (!title.empty()) lines = std::max(lines, title_lines(tile, title).size());
  }
  const double left = Plot::left_margin(tile.y, tile.height);
  return {left, 8 + line_height * static_cast<double>(lines), tile.width - left - right_margin,
          tile.height};
}

Figure titled_figure(const Tile& tile, const Box& box, const std::string& title) {
  Figure figure(tile.width, box.y + box.height + Plot::bottom_margin);
  const std::vector<std::string> lines = title_lines(tile, title);
  double y = box.y - 9 - line_height * static_cast<double>(lines.size());
  for (const std::string& line : lines) {
    const double middle =
        std::min(box.x + box.width / 2, tile.width - 4 - text_width(line, title_size) / 2);
    figure.text(middle, y += line_height, line, {Anchor::middle, false, title_size});
  }
  return figure;
}

/// Short names stand beside their rows, and long ones above them.
struct RowLayout {
  explicit RowLayout(std::span<const std::string> names) {
    constexpr double most_room = 165;
    std::size_t lines = 1;
    for (const std::string& name : names) {
      left = std::max(left, text_width(name, title_size) + 8);
      lines = std::max(lines, lines_of(name).size());
    }
    is_beside = left <= most_room;
    if (is_beside) return;
    left = 12;
    step += line_height * static_cast<double>(lines);
  }

  static std::vector<std::string> lines_of(const std::string& name) {
    return wrapped(name, wide_tile - 30, title_size);
  }

  bool is_beside = true;
  double left = 12;
  double step = 16;
};

std::string row_tile(const RowChart& chart, const Axis& axis, const RowLayout& layout,
                     std::size_t first, std::size_t count) {
  const auto rows = static_cast<double>(count);
  const Box box{layout.left, box_of({}, {&chart.title, 1}).y, wide_tile - layout.left - 12,
                layout.step * rows};
  Figure figure = titled_figure({}, box, chart.title);
  // In pixels from the top. A mark stands at the foot of its row.
  const auto place = [&](std::size_t r) { return layout.step * static_cast<double>(r + 1) - 8; };
  Axis places{.low = box.height, .high = 0};
  for (std::size_t r = 0; r < count; ++r) places.ticks.push_back(place(r));
  Plot plot(figure, box, axis, places, {.y_labels = false});
  for (const double guide : chart.guides) plot.vertical(Style::dashed(colour::grey), guide);
  for (const RowSeries& one : chart.series) {
    for (std::size_t i = 0; i < one.values.size(); ++i) {
      const std::size_t row = one.rows.empty() ? i : one.rows[i];
      if (row < first || row >= first + count) continue;
      plot.line(one.style, Numbers{one.values[i], (one.ends.empty() ? one.values : one.ends)[i]},
                Numbers(2, place(row - first)));
    }
  }
  for (std::size_t r = 0; r < count; ++r) {
    const std::string& name = chart.rows[first + r];
    double y = box.y + place(r);
    if (layout.is_beside) {
      figure.text(box.x - 6, y, name, {Anchor::end, false, title_size});
      continue;
    }
    const std::vector<std::string> lines = RowLayout::lines_of(name);
    y -= line_height * static_cast<double>(lines.size() + 1) - 1;
    for (const std::string& line : lines)
      figure.text(box.x + 4, y += line_height, line, {.size = title_size});
  }
  return figure.svg();
}

}  // namespace

void add_plot(Picture& picture, const Tile& tile, const std::string& title, const Draw& draw) {
  const Box box = box_of(tile, {&title, 1});
  Figure figure = titled_figure(tile, box, title);
  Plot plot(figure, box, tile.x, tile.y);
  draw(plot);
  picture.add(figure.svg());
}

SharedAxes::SharedAxes(std::string id, Tile tile, std::span<const std::string> titles)
    : id_(std::move(id)), tile_(std::move(tile)), box_(box_of(tile_, titles)) {}

void SharedAxes::add_plot(Picture& picture, const std::string& title, const Draw& draw) {
  Figure figure = titled_figure(tile_, box_, title);
  if (std::exchange(is_defined_, true)) {
    figure.reuse(id_);
  } else {
    Figure axes = titled_figure(tile_, box_, "");
    const Plot empty(axes, box_, tile_.x, tile_.y);
    figure.define(id_, axes);
  }
  Plot plot(figure, box_, tile_.x, tile_.y, {.draws_axes = false});
  draw(plot);
  picture.add(figure.svg());
}

Axis RowChart::axis(std::string label, Axis::Warp warp) const {
  Numbers extent = guides;
  for (const RowSeries& one : series) {
    extent.append_range(one.values);
    extent.append_range(one.ends);
  }
  return Axis::around(extent, std::move(label), warp);
}

std::vector<Key> RowChart::keys() const {
  std::vector<Key> all;
  for (const RowSeries& one : series) {
    const bool is_drawn = std::ranges::any_of(one.values, [](double x) { return !std::isnan(x); });
    if (is_drawn && !one.name.empty()) all.push_back({one.style, one.name});
  }
  return all;
}

void add_rows(Picture& picture, const RowChart& chart, const Axis& axis) {
  constexpr std::size_t short_tile = 12;
  const std::size_t rows = chart.rows.size();
  const std::size_t tiles = std::clamp<std::size_t>((rows + short_tile - 1) / short_tile, 1, 3);
  const std::size_t each = (rows + tiles - 1) / tiles;
  const RowLayout layout(chart.rows);
  for (std::size_t first = 0; first < rows; first += each)
    picture.add(row_tile(chart, axis, layout, first, std::min(each, rows - first)));
}

Picture row_picture(const RowChart& chart, const std::string& label) {
  Picture picture;
  picture.legend(chart.keys());
  add_rows(picture, chart, chart.axis(label));
  return picture;
}

void add_histogram(Picture& picture, Tile tile, const std::string& title, const Numbers& values,
                   double marked) {
  constexpr int bins = 22;
  Numbers extent = values;
  extent.push_back(marked);
  tile.x = Axis::around(extent, tile.x.label);
  Numbers counts(bins);
  for (const double value : values) {
    if (std::isfinite(value)) ++counts[static_cast<std::size_t>(tile.x.share(value) * bins)];
  }
  tile.y.high = std::max(3.0, 1.08 * std::ranges::max(counts));
  add_plot(picture, tile, title, [&](Plot& plot) {
    for (int bin = 0; bin < bins; ++bin) {
      plot.bar(Style::area(colour::sky), tile.x.value_at((bin + 0.06) / bins),
               tile.x.value_at((bin + 0.94) / bins), 0, counts[bin]);
    }
    plot.vertical(Style::line(colour::ink, 2), marked);
  });
}

}  // namespace sigweave::report
