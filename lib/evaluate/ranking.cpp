#include "evaluate/ranking.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "base/statistics.hpp"

namespace sigweave::evaluate {

CurvePoint Ranking::at(double threshold) const {
  const auto end = std::ranges::partition_point(
      curve, [&](const CurvePoint& point) { return point.threshold >= threshold; });
  return end == curve.begin() ? CurvePoint{.precision = missing} : end[-1];
}

Ranking rank(std::vector<Call> calls) {
  boost::sort::pdqsort_branchless(calls.begin(), calls.end(),
                                  [](const Call& a, const Call& b) { return a.score > b.score; });
  Ranking ranking;
  ranking.positives = std::ranges::count(calls, true, &Call::is_true);
  ranking.negatives = calls.size() - ranking.positives;

  CurvePoint last;
  double hits = 0;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    hits += calls[i].is_true;
    if (i + 1 < calls.size() && calls[i + 1].score == calls[i].score) continue;
    const auto accepted = static_cast<double>(i + 1);
    const CurvePoint point{.threshold = calls[i].score,
                           .recall = hits / ranking.positives,
                           .false_positive_rate = (accepted - hits) / ranking.negatives,
                           .precision = hits / accepted};
    ranking.auroc +=
        (point.false_positive_rate - last.false_positive_rate) * (point.recall + last.recall) / 2;
    ranking.aupr += (point.recall - last.recall) * point.precision;
    ranking.curve.push_back(point);
    last = point;
  }
  if (calls.empty()) ranking.auroc = ranking.aupr = missing;
  return ranking;
}

}  // namespace sigweave::evaluate
