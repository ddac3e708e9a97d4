#include "report/charts.hpp"

#include <algorithm>
#include <cmath>

namespace sigweave::report {
namespace {

constexpr double left_margin = 66;
constexpr double legend_height = 26;
constexpr double title_height = 24;
constexpr double bottom_margin = 38;

std::size_t rows_for(std::size_t panels, std::size_t columns) {
  return (panels + columns - 1) / columns;
}

}  // namespace

PanelGrid::PanelGrid(std::size_t panels, std::size_t most_columns, double panel_height, double gap)
    : panels_(panels),
      columns_(rows_for(panels, rows_for(panels, most_columns))),
      gap_(gap),
      width_(std::min(
          260.0, std::floor((page_width - left_margin) / static_cast<double>(columns_)) - gap)),
      height_(panel_height),
      figure_(page_width,
              legend_height + bottom_margin +
                  static_cast<double>(rows_for(panels, columns_)) * (height_ + title_height)) {}

Panel PanelGrid::next(const std::string& title, const Axis& x, const Axis& y, bool shared_y) {
  const std::size_t index = used_++;
  const std::size_t row = index / columns_;
  const std::size_t column = index % columns_;
  const Box box{left_margin + static_cast<double>(column) * (width_ + gap_),
                legend_height + title_height + static_cast<double>(row) * (height_ + title_height),
                width_, height_};
  const auto letters = static_cast<std::size_t>((width_ + gap_) / text_width("n"));
  return {figure_,
          box,
          x,
          y,
          {shortened(title, letters), index + columns_ >= panels_, column == 0 || !shared_y}};
}

std::string row_chart(std::span<const std::string> rows, std::span<const RowSeries> series,
                      const std::string& label, const Numbers& guides) {
  constexpr double row_height = 17;
  constexpr std::size_t letters = 50;
  Numbers extent = guides;
  std::vector<std::pair<Style, std::string>> keys;
  for (const RowSeries& one : series) {
    extent.insert(extent.end(), one.values.begin(), one.values.end());
    extent.insert(extent.end(), one.ends.begin(), one.ends.end());
    keys.emplace_back(one.style, one.name);
  }
  double left = 0;
  for (const std::string& row : rows)
    left = std::max(left, text_width(shortened(row, letters)) + 12);
  const auto count = static_cast<double>(rows.size());
  const Box box{left, legend_height, 560, row_height * count};
  Figure figure(left + box.width + 20, box.y + box.height + bottom_margin);
  Axis places{.low = count - 0.5, .high = -0.5};
  for (std::size_t r = 0; r < rows.size(); ++r) places.ticks.push_back(static_cast<double>(r));
  Panel panel(figure, box, Axis::around(extent, label), places, {.y_labels = false});
  for (const double guide : guides) panel.vertical(Style::dashed(colour::grey), guide);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const double y = places.ticks[r];
    figure.text(left - 6, panel.pixel_y(y), shortened(rows[r], letters), {TextStyle::Anchor::end});
    for (const RowSeries& one : series) {
      const double end = one.ends.empty() ? one.values[r] : one.ends[r];
      panel.line(one.style, Numbers{one.values[r], end}, Numbers{y, y});
    }
  }
  figure.legend(left, 10, keys);
  return figure.svg();
}

void add_histogram(Figure& figure, const Box& box, const Numbers& values, const std::string& label,
                   const std::string& counted, double marked) {
  constexpr int bins = 22;
  Numbers extent = values;
  extent.push_back(marked);
  const Axis x = Axis::around(extent, label);
  Numbers counts(bins);
  for (const double value : values) {
    if (std::isfinite(value)) ++counts[static_cast<std::size_t>(x.share(value) * bins)];
  }
  Panel panel(figure, box, x,
              {.high = std::max(3.0, 1.08 * std::ranges::max(counts)), .label = counted});
  for (int bin = 0; bin < bins; ++bin) {
    panel.bar(Style::area(colour::sky), x.value_at((bin + 0.06) / bins),
              x.value_at((bin + 0.94) / bins), 0, counts[bin]);
  }
  panel.vertical(Style::line(colour::ink, 2), marked);
}

}  // namespace sigweave::report
