#pragma once

#include <cstddef>
#include <vector>

namespace sigweave::evaluate {

/// One thing that was ranked, and whether it is true.
struct Call {
  double score = 0;
  bool is_true = false;
};

/// The outcome of accepting every call that scores at least `threshold`.
struct CurvePoint {
  double threshold = 0;
  double recall = 0;
  double false_positive_rate = 0;
  double precision = 0;
};

struct Ranking {
  /// The ROC and precision-recall curves: a point for each distinct score, highest first.
  std::vector<CurvePoint> curve;
  /// The chance that a true call outscores a false one, ties counting half. NaN without both.
  double auroc = 0;
  /// Average precision: the sum over the curve of precision x the gain in recall. Tied calls enter
  /// together and nothing is interpolated. NaN without a true call.
  double aupr = 0;
  std::size_t positives = 0;
  std::size_t negatives = 0;

  /// The outcome of accepting the calls from this score. With none, the precision is NaN.
  CurvePoint at(double threshold) const;
  /// The AUPR of equal scores.
  double chance_aupr() const { return static_cast<double>(positives) / (positives + negatives); }
};

Ranking rank(std::vector<Call> calls);

}  // namespace sigweave::evaluate
