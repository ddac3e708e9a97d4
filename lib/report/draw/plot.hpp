#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/draw/axis.hpp"
#include "report/draw/figure.hpp"

namespace sigweave::report {

struct PlotOptions {
  bool y_labels = true;
  /// False for a plot that is laid over another's axes.
  bool draws_axes = true;
};

/// A pair of axes on a figure. Points with a missing coordinate are passed over.
class Plot {
 public:
  Plot(Figure& figure, const Box& box, Axis x, Axis y, const PlotOptions& options = {});

  /// The room that a y axis of this height takes on the left.
  static double left_margin(const Axis& y, double height);
  static constexpr double bottom_margin = 34;

  void line(const Style& style, std::span<const double> xs, std::span<const double> ys);
  void points(const Style& style, std::span<const double> xs, std::span<const double> ys);
  void crosses(const Style& style, std::span<const double> xs, std::span<const double> ys);
  void band(const Style& style, std::span<const double> xs, std::span<const double> lower,
            std::span<const double> upper);
  void bar(const Style& style, double x1, double x2, double y1, double y2);
  void horizontal(const Style& style, double y);
  void vertical(const Style& style, double x);

  /// In the figure's pixels, within the box.
  double pixel_x(double x) const { return x_(x); }
  double pixel_y(double y) const { return y_(y); }

 private:
  /// Maps an axis onto pixels.
  struct Ruler {
    Ruler(Axis scale, double low_pixel, double high_pixel);
    double operator()(double value) const;

    Axis axis;
    double start, length, warped_low, warped_span;
  };

  void draw_axes(const PlotOptions& options);
  /// Adds path data: M for the first point and `later` for the others, each followed by `after`.
  void trace(const Style& style, std::span<const double> xs, std::span<const double> ys, char later,
             std::string_view after = {});

  Figure& figure_;
  Box box_;
  Ruler x_;
  Ruler y_;
};

}  // namespace sigweave::report
