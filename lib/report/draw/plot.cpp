#include "report/draw/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::report {

namespace {

using Anchor = TextStyle::Anchor;

constexpr double label_size = 10;
constexpr double y_tick_gap = 14;

std::string tick_label(double tick) { return fmt::format("{:g}", tick); }

}  // namespace

Plot::Ruler::Ruler(Axis scale, double low_pixel, double high_pixel)
    : axis(std::move(scale)),
      start(low_pixel),
      length(high_pixel - low_pixel),
      warped_low(axis.warped(axis.low)),
      warped_span(axis.warped(axis.high) - warped_low) {}

double Plot::Ruler::operator()(double value) const {
  if (axis.warp == Axis::Warp::log && value <= 0) return start;
  return start + length * std::clamp((axis.warped(value) - warped_low) / warped_span, 0.0, 1.0);
}

Plot::Plot(Figure& figure, const Box& box, Axis x, Axis y, const PlotOptions& options)
    : figure_(figure),
      box_(box),
      x_(std::move(x), box.x, box.x + box.width),
      y_(std::move(y), box.y + box.height, box.y) {
  if (options.draws_axes) draw_axes(options);
}

double Plot::left_margin(const Axis& y, double height) {
  double widest = 0;
  for (const double tick : y.spaced_ticks(height, y_tick_gap))
    widest = std::max(widest, text_width(tick_label(tick), label_size));
  return widest + (y.label.empty() ? 6 : 22);
}

void Plot::draw_axes(const PlotOptions& options) {
  static const Style grid = Style::line("#EEEEEE", 1);
  static const Style border = Style::line("#BBBBBB", 1);
  const double bottom = box_.y + box_.height;
  for (const double tick : x_.axis.spaced_ticks(box_.width, x_.axis.ticks.empty() ? 28 : 24)) {
    vertical(grid, tick);
    const std::string label = tick_label(tick);
    const double half = text_width(label, label_size) / 2;
    figure_.text(std::min(pixel_x(tick), figure_.width() - half), bottom + 9, label,
                 {Anchor::middle, false, label_size});
  }
  for (const double tick : y_.axis.spaced_ticks(box_.height, y_tick_gap)) {
    horizontal(grid, tick);
    if (options.y_labels)
      figure_.text(box_.x - 4, pixel_y(tick), tick_label(tick), {Anchor::end, false, label_size});
  }
  figure_.rectangle(border, box_);
  const double half = text_width(x_.axis.label, label_size) / 2;
  figure_.text(std::min(box_.x + box_.width / 2, figure_.width() - half), bottom + 23,
               x_.axis.label, {Anchor::middle, false, label_size});
  if (options.y_labels) {
    figure_.text(box_.x - left_margin(y_.axis, box_.height) + 8, box_.y + box_.height / 2,
                 y_.axis.label, {Anchor::middle, true, label_size});
  }
}

void Plot::trace(const Style& style, std::span<const double> xs, std::span<const double> ys,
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

void Plot::line(const Style& style, std::span<const double> xs, std::span<const double> ys) {
  trace(style, xs, ys, 'l');
}

void Plot::points(const Style& style, std::span<const double> xs, std::span<const double> ys) {
  trace(style, xs, ys, 'm', "h0");
}

void Plot::crosses(const Style& style, std::span<const double> xs, std::span<const double> ys) {
  // The pen ends where it began, as the next point is relative.
  trace(style, xs, ys, 'm', "m-3-3l6 6m0-6l-6 6m3-3");
}

void Plot::band(const Style& style, std::span<const double> xs, std::span<const double> lower,
                std::span<const double> upper) {
  Numbers round_x(xs.begin(), xs.end());
  Numbers round_y(lower.begin(), lower.end());
  round_x.insert(round_x.end(), xs.rbegin(), xs.rend());
  round_y.insert(round_y.end(), upper.rbegin(), upper.rend());
  line(style, round_x, round_y);
}

void Plot::bar(const Style& style, double x1, double x2, double y1, double y2) {
  band(style, Numbers{x1, x2}, Numbers{y1, y1}, Numbers{y2, y2});
}

void Plot::horizontal(const Style& style, double y) {
  line(style, Numbers{x_.axis.low, x_.axis.high}, Numbers{y, y});
}

void Plot::vertical(const Style& style, double x) {
  line(style, Numbers{x, x}, Numbers{y_.axis.low, y_.axis.high});
}

}  // namespace sigweave::report
