#include "information/mutual_information.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/statistics.hpp"
#include "information/entropy.hpp"

namespace sigweave::information {
namespace {

// A value belongs to the first bin whose upper edge is not below it. The last bin has no edge.
std::vector<double> upper_edges(const std::vector<double>& sorted, const Binning& binning) {
  const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(sorted.size())));
  const std::size_t bins = binning.bins > 0 ? binning.bins : std::max<std::size_t>(root, 2);

  std::vector<double> edges;
  std::ranges::unique_copy(sorted, std::back_inserter(edges));
  if (edges.size() <= bins) return edges;

  edges.clear();
  const double width = (sorted.back() - sorted.front()) / static_cast<double>(bins);
  const std::size_t share = sorted.size() / bins;
  const std::size_t remainder = sorted.size() % bins;
  for (std::size_t j = 1; j < bins; ++j) {
    if (binning.rule == BinningRule::equal_width) {  // closed on the left
      edges.push_back(std::nextafter(sorted.front() + static_cast<double>(j) * width, -HUGE_VAL));
    } else {
      edges.push_back(sorted[j <= remainder ? j * share : j * share - 1]);
    }
  }
  return edges;
}

// With f(c) = c log c, n I = f(n) + sum f(joint) - sum f(row totals) - sum f(column totals).
class Estimator {
 public:
  explicit Estimator(std::size_t samples) : c_log_c_(c_log_c_table(samples)) {}

  double operator()(const Discrete& x, const Discrete& y) {
    const int stride = y.levels + 1;
    joint_.assign((x.levels + 1) * stride, 0);
    for (std::size_t s = 0; s < x.level.size(); ++s) ++joint_[x.level[s] * stride + y.level[s]];

    columns_.assign(stride, 0);
    double sum = 0;
    int total = 0;
    for (int i = 1; i <= x.levels; ++i) {
      double cells = 0;
      int row = 0;
      for (int j = 1; j <= y.levels; ++j) {
        const int count = joint_[i * stride + j];
        cells += c_log_c_[count];
        row += count;
        columns_[j] += count;
      }
      sum += cells - c_log_c_[row];
      total += row;
    }
    for (const int column : columns_) sum -= c_log_c_[column];
    const double nats = total > 0 ? (sum + c_log_c_[total]) / total : 0;
    constexpr double rounding = 1e-13;
    return nats > rounding ? nats : 0;
  }

 private:
  std::vector<double> c_log_c_;
  std::vector<int> joint_;
  std::vector<int> columns_;
};

}  // namespace

Discrete discretize(std::span<const double> values, const Binning& binning) {
  std::vector<std::size_t> order = highest_first(values);
  std::erase_if(order, [&](std::size_t s) { return is_missing(values[s]); });
  std::ranges::reverse(order);
  std::vector<double> sorted(order.size());
  std::ranges::transform(order, sorted.begin(), [&](std::size_t s) { return values[s]; });
  const std::vector<double> edges = upper_edges(sorted, binning);

  Discrete variable{std::vector<int>(values.size())};
  std::size_t bin = 0;
  for (const std::size_t s : order) {
    while (bin < edges.size() && edges[bin] < values[s]) ++bin;
    variable.level[s] = variable.levels = static_cast<int>(bin) + 1;
  }
  return variable;
}

std::vector<Discrete> discretize(const Matrix& samples, const Binning& binning) {
  std::vector<Discrete> variables(samples.columns());
  for (std::size_t v = 0; v < variables.size(); ++v) {
    variables[v] = discretize(samples.column(v), binning);
  }
  return variables;
}

Matrix mutual_information(std::span<const Discrete> sources, std::span<const Discrete> targets) {
  Matrix information(sources.size(), targets.size());
  if (sources.empty()) return information;
  Estimator estimate(sources.front().level.size());
  const bool symmetric = sources.data() == targets.data() && sources.size() == targets.size();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (std::size_t j = symmetric ? i + 1 : 0; j < targets.size(); ++j) {
      if (i != j) information(i, j) = estimate(sources[i], targets[j]);
      if (symmetric) information(j, i) = information(i, j);
    }
  }
  return information;
}

Matrix mutual_information(const Matrix& samples, const Binning& binning) {
  const std::vector<Discrete> variables = discretize(samples, binning);
  return mutual_information(variables, variables);
}

}  // namespace sigweave::information
