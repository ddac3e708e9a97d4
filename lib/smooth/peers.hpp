#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "smooth/process.hpp"

namespace sigweave::smooth {

/// Each line's table has a row for each condition at each time, condition after condition, and a
/// column a signal. It is missing where the line has no reading.
using Tables = std::vector<Matrix>;

/// What the other lines of a panel expect of each line. That is the process which they share (see
/// two_levels.hpp), plus a regression on: the drugs' part of it, the rest of it, and how each other
/// line departs from the others. A line's coefficients are shared in part by its signals.
class Peers {
 public:
  /// Learns the kernels. There must be two lines or more.
  Peers(const Design& conditions, std::vector<double> times, const Tables& lines);
  ~Peers();

  struct Expectations {
    /// Of `data`, and of each of the `others`. None has gaps.
    Tables data;
    std::vector<Tables> others;
    /// The variance that is left of each value once the line's own readings are known too.
    Tables doubt;
  };
  /// `data` is all or a part of the constructor's. The `others` have its gaps, and go through the
  /// linear map that was fitted to it.
  Expectations expect(const Tables& data, std::span<const Tables> others) const;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

/// Conditions at `levels` x those of `known`: the weights of a smooth surface through the latter.
Matrix interpolation(const Design& known, const Matrix& levels);

}  // namespace sigweave::smooth
