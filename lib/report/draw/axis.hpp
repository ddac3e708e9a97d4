#pragma once

#include <span>
#include <string>
#include <vector>

namespace sigweave::report {

using Numbers = std::vector<double>;

struct Axis {
  /// `root` spreads the early times of a series such as 5, 15, 60, 240.
  enum class Warp { linear, root, log };

  double low = 0;
  double high = 1;
  Warp warp = Warp::linear;
  std::string label;
  /// Empty for round numbers.
  Numbers ticks;

  /// Covers the finite values, with a margin.
  static Axis around(std::span<const double> values, std::string label = {},
                     Warp warp = Warp::linear);

  /// From 0 at `low` to 1 at `high`.
  double share(double value) const;
  double value_at(double share) const;
  /// The value on the scale along which the axis is even.
  double warped(double value) const;
  /// The ticks that leave `gap` pixels between them on `length` pixels; the last is always kept.
  Numbers spaced_ticks(double length, double gap) const;
};

}  // namespace sigweave::report
