#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/axis.hpp"
#include "report/figure.hpp"

namespace sigweave::report {

struct PanelOptions {
  std::string title;
  /// A grid of panels labels only its outer axes.
  bool x_labels = true;
  bool y_labels = true;
};

/// A pair of axes on a figure. Points with a missing coordinate are passed over.
class Panel {
 public:
  Panel(Figure& figure, const Box& box, Axis x, Axis y, const PanelOptions& options = {});

  void line(const Style& style, std::span<const double> xs, std::span<const double> ys);
  void points(const Style& style, std::span<const double> xs, std::span<const double> ys);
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

  void draw_axes(const PanelOptions& options);
  /// Adds path data: M for the first point and `later` for the others, each followed by `after`.
  void trace(const Style& style, std::span<const double> xs, std::span<const double> ys, char later,
             std::string_view after = {});

  Figure& figure_;
  Box box_;
  Ruler x_;
  Ruler y_;
};

}  // namespace sigweave::report
