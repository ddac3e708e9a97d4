#include "seldom/association.hpp"

#include <algorithm>
#include <functional>

#include "base/correlations.hpp"
#include "base/statistics.hpp"

namespace sigweave::seldom {

Matrix lagged_correlations(const Observations& observed) {
  Matrix earlier(observed.times.size() - observed.experiments(), observed.means.columns());
  Matrix later = earlier;
  for (std::size_t e = 0, pair = 0; e < observed.experiments(); ++e) {
    for (std::size_t row = observed.first_row[e] + 1; row < observed.first_row[e + 1]; ++row) {
      std::ranges::copy(observed.means.row(row - 1), earlier.row(pair).begin());
      std::ranges::copy(observed.means.row(row), later.row(pair++).begin());
    }
  }
  return correlations(earlier, later);
}

void add_circumstantial_scores(Matrix& scores, const Matrix& lagged,
                               const Recipe::Network& shares) {
  const std::size_t signals = scores.columns();
  Matrix hints(signals, signals);
  for (std::size_t source = 0; source < signals; ++source) {
    const std::span<double> row = hints.row(source);
    for (std::size_t via = 0; via < signals; ++via) {
      const double first = scores(source, via);
      for (std::size_t target = 0; first > 0 && target < signals; ++target) {
        row[target] =
            std::max(row[target], shares.path_hint * std::min(first, scores(via, target)));
      }
    }
    for (std::size_t target = 0; target < signals; ++target) {
      row[target] += shares.reverse_hint * scores(target, source) +
                     shares.correlation_hint * square(lagged(source, target));
    }
    row[source] = 0;
  }
  std::ranges::transform(hints.flat(), scores.flat(), scores.flat().begin(), std::plus());
}

}  // namespace sigweave::seldom
