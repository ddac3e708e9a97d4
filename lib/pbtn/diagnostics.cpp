#include "pbtn/diagnostics.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "base/statistics.hpp"
#include "pbtn/projection.hpp"

namespace sigweave::pbtn {
namespace {

bool varies(std::span<const double> values) {
  return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

/// The chains' means and variances.
struct Spread {
  std::vector<double> means, variances;
  double chains, draws;

  explicit Spread(const Matrix& trace)
      : chains(static_cast<double>(trace.rows())), draws(static_cast<double>(trace.columns())) {
    for (std::size_t c = 0; c < trace.rows(); ++c) {
      means.push_back(mean(trace.row(c)));
      // Rounding would leave a frozen chain a tiny variance, and R-hat a huge but finite value.
      variances.push_back(varies(trace.row(c)) ? variance(trace.row(c)) : 0);
    }
  }

  /// W, and B / n.
  double within() const { return mean(variances); }
  double between() const { return variance(means); }
  double total() const { return (draws - 1) / draws * within() + between(); }
  double rhat() const { return std::sqrt(total() / within()); }
};

bool is_informative(const Matrix& trace) { return trace.columns() >= 4 && varies(trace.flat()); }

double covariance(std::span<const double> x, std::span<const double> y) {
  return correlation(x, y) * std::sqrt(variance(x) * variance(y));
}

Matrix halves(const Matrix& trace) {
  const std::size_t half = trace.columns() / 2;
  Matrix split(2 * trace.rows(), half);
  for (std::size_t c = 0; c < trace.rows(); ++c) {
    std::ranges::copy(trace.row(c).first(half), split.row(2 * c).begin());
    std::ranges::copy(trace.row(c).last(half), split.row(2 * c + 1).begin());
  }
  return split;
}

/// Replaces each value by the normal quantile of its rank, with ties at their mean rank.
Matrix normal_scores(Matrix trace) {
  const std::span values = trace.flat();
  std::vector<std::pair<double, std::size_t>> sorted;
  sorted.reserve(values.size());
  for (const double value : values) sorted.emplace_back(value, sorted.size());
  std::sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return a.first < b.first; });
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    const double share = (double(first + end + 1) / 2 - 0.375) / (double(values.size()) + 0.25);
    using namespace boost::math::policies;
    const double score =
        std::numbers::sqrt2 * boost::math::erf_inv(2 * share - 1, policy<promote_double<false>>());
    for (std::size_t k = first; k < end; ++k) values[sorted[k].second] = score;
  }
  return trace;
}

/// Sums autocorrelations in pairs while those stay positive and fall (Geyer 1992).
double effective_samples(Matrix trace) {
  const Spread spread(trace);
  for (std::size_t c = 0; c < trace.rows(); ++c) {
    for (double& value : trace.row(c)) value -= spread.means[c];
  }
  const double size = spread.chains * spread.draws;
  const double within = spread.within(), total = spread.total();
  const auto autocorrelation = [&](std::size_t lag) {
    if (lag == 0) return 1.0;
    double sum = 0;
    for (std::size_t c = 0; c < trace.rows(); ++c) {
      const std::span row = trace.row(c);
      sum += std::transform_reduce(row.begin() + lag, row.end(), row.begin(), 0.0);
    }
    return 1 - (within - sum / size) / total;
  };
  double time = -1, previous = 2;
  for (std::size_t lag = 0; lag + 1 < trace.columns(); lag += 2) {
    previous = std::min(previous, autocorrelation(lag) + autocorrelation(lag + 1));
    if (previous <= 0) break;
    time += 2 * previous;
  }
  return size / std::max(time, 1 / std::log10(size));
}

}  // namespace

double brooks_gelman(const Matrix& trace) {
  if (!is_informative(trace)) return missing;
  const Spread spread(trace);
  const double m = spread.chains, n = spread.draws;
  const double a = (n - 1) / n, b = 1 + 1 / m;
  const double pooled = a * spread.within() + b * spread.between();
  // Gelman and Rubin's (1992) estimate of the variance of `pooled`.
  std::vector<double> deviations = spread.means;
  for (double& value : deviations) value = square(value - mean(spread.means));
  const double uncertainty = a * a * variance(spread.variances) / m +
                             2 * square(b * spread.between()) / (m - 1) +
                             2 * a * b * covariance(spread.variances, deviations) / m;
  const double freedom = 2 * square(pooled) / uncertainty;
  const double correction = uncertainty > 0 ? (freedom + 3) / (freedom + 1) : 1;
  return std::sqrt(correction * pooled / spread.within());
}

double multivariate_brooks_gelman(std::span<const Matrix> traces) {
  if (traces.empty() || traces[0].columns() < 4) return missing;
  const std::size_t m = traces[0].rows(), n = traces[0].columns();
  // W = within' within and B / n = between' between.
  Matrix within(m * n, traces.size()), between(m, traces.size());
  for (std::size_t p = 0; p < traces.size(); ++p) {
    const Spread spread(traces[p]);
    for (std::size_t c = 0; c < m; ++c) {
      between(c, p) = (spread.means[c] - mean(spread.means)) / std::sqrt(m - 1);
      for (std::size_t d = 0; d < n; ++d) {
        within(c * n + d, p) = (traces[p](c, d) - spread.means[c]) / std::sqrt(m * (n - 1));
      }
    }
  }
  return std::sqrt(double(n - 1) / n + (1 + 1.0 / m) * largest_variance_ratio(between, within));
}

double split_rhat(const Matrix& trace) {
  return is_informative(trace) ? Spread(halves(trace)).rhat() : missing;
}

Mixing mixing(const Matrix& trace) {
  if (!is_informative(trace)) return {missing, missing};
  Matrix split = halves(trace);
  const Matrix bulk = normal_scores(split);
  const double centre = median({split.flat().begin(), split.flat().end()});
  for (double& value : split.flat()) value = std::abs(value - centre);
  return {std::fmax(Spread(bulk).rhat(), Spread(normal_scores(split)).rhat()),
          effective_samples(bulk)};
}

}  // namespace sigweave::pbtn
