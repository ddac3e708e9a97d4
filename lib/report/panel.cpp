#include "report/panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::report {

using Anchor = TextStyle::Anchor;

Panel::Ruler::Ruler(Axis scale, double low_pixel, double high_pixel)
    : axis(std::move(scale)),
      start(low_pixel),
      length(high_pixel - low_pixel),
      warped_low(axis.warped(axis.low)),
      warped_span(axis.warped(axis.high) - warped_low) {}

double Panel::Ruler::operator()(double value) const {
  if (axis.warp == Axis::Warp::log && value <= 0) return start;
  return start + length * std::clamp((axis.warped(value) - warped_low) / warped_span, 0.0, 1.0);
}

Panel::Panel(Figure& figure, const Box& box, Axis x, Axis y, const PanelOptions& options)
    : figure_(figure),
      box_(box),
      x_(std::move(x), box.x, box.x + box.width),
      y_(std::move(y), box.y + box.height, box.y) {
  draw_axes(options);
}

void Panel::draw_axes(const PanelOptions& options) {
  static const Style grid = Style::line("#EEEEEE", 1);
  static const Style border = Style::line("#BBBBBB", 1);
  const double bottom = box_.y + box_.height;
  for (const double tick : x_.axis.spaced_ticks(box_.width, x_.axis.ticks.empty() ? 36 : 25)) {
    vertical(grid, tick);
    if (!options.x_labels) continue;
    figure_.text(pixel_x(tick), bottom + 10, fmt::format("{:g}", tick),
                 {Anchor::middle, false, 10});
  }
  double label_room = 0;
  for (const double tick : y_.axis.spaced_ticks(box_.height, 15)) {
    horizontal(grid, tick);
    if (!options.y_labels) continue;
    const std::string label = fmt::format("{:g}", tick);
    figure_.text(box_.x - 5, pixel_y(tick), label, {Anchor::end, false, 10});
    label_room = std::max(label_room, text_width(label));
  }
  figure_.rectangle(border, box_);
  const double middle = box_.x + box_.width / 2;
  if (!options.title.empty()) figure_.text(middle, box_.y - 9, options.title, {Anchor::middle});
  if (options.x_labels && !x_.axis.label.empty())
    figure_.text(middle, bottom + 27, x_.axis.label, {Anchor::middle});
  if (options.y_labels && !y_.axis.label.empty()) {
    figure_.text(box_.x - label_room - 16, box_.y + box_.height / 2, y_.axis.label,
                 {Anchor::middle, true});
  }
}

void Panel::trace(const Style& style, std::span<const double> xs, std::span<const double> ys,
                  char later, std::string_view after) {
  std::string& path = figure_.path(style);
  char command = 'M';
  long last_x = 0, last_y = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const double x = x_(xs[i]), y = y_(ys[i]);
    if (is_missing(x) || is_missing(y)) continue;
    path += std::exchange(command, later);
    append_tenths(path, tenths(x) - std::exchange(last_x, tenths(x)));
    path += ' ';
    append_tenths(path, tenths(y) - std::exchange(last_y, tenths(y)));
    if (!after.empty()) path += after;
  }
}

void Panel::line(const Style& style, std::span<const double> xs, std::span<const double> ys) {
  trace(style, xs, ys, 'l');
}

void Panel::points(const Style& style, std::span<const double> xs, std::span<const double> ys) {
  trace(style, xs, ys, 'm', "h0");
}

void Panel::band(const Style& style, std::span<const double> xs, std::span<const double> lower,
                 std::span<const double> upper) {
  Numbers round_x(xs.begin(), xs.end());
  Numbers round_y(lower.begin(), lower.end());
  round_x.insert(round_x.end(), xs.rbegin(), xs.rend());
  round_y.insert(round_y.end(), upper.rbegin(), upper.rend());
  line(style, round_x, round_y);
}

void Panel::bar(const Style& style, double x1, double x2, double y1, double y2) {
  band(style, Numbers{x1, x2}, Numbers{y1, y1}, Numbers{y2, y2});
}

void Panel::horizontal(const Style& style, double y) {
  line(style, Numbers{x_.axis.low, x_.axis.high}, Numbers{y, y});
}

void Panel::vertical(const Style& style, double x) {
  line(style, Numbers{x, x}, Numbers{y_.axis.low, y_.axis.high});
}

}  // namespace sigweave::report
