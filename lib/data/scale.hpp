#pragma once

#include <algorithm>
#include <cmath>

namespace sigweave::data {

/// Maps one signal between the data's units and the model's: x = (f(y) - origin) / span, where f
/// is log2(y + background) or nothing. A signal that was never read has a NaN origin.
struct Scale {
  bool log = false;
  double origin = 0;
  double span = 1;
  /// On a log scale, smaller values are read as this one.
  double floor = 0;
  double background = 0;

  /// A constant keeps a sliver of a range, so that its predictions are that constant.
  static double sliver_at(double level) { return 1e-9 * (level != 0 ? std::abs(level) : 1); }
  /// Or never read.
  bool is_constant() const { return !(span > 2 * sliver_at(origin)) || span == sliver_at(0); }

  double to_model(double value) const {
    return ((log ? std::log2(std::max(value, floor) + background) : value) - origin) / span;
  }
  double to_data(double state) const {
    const double value = origin + span * state;
    return log ? std::exp2(value) - background : value;
  }
  bool operator==(const Scale&) const = default;
};

}  // namespace sigweave::data
