#include "base/correlations.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <vector>

#include "base/statistics.hpp"

namespace sigweave {
namespace {

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;
};

/// Columns less their means, with zeros for the missing values, which thus drop out of products.
class Centred {
 public:
  explicit Centred(const Matrix& table)
      : table_(table),
        values_(table.rows(), table.columns()),
        moments_(table.columns()),
        gaps_(table.columns()) {
    for (std::size_t c = 0; c < table.columns(); ++c) {
      const std::vector<double> column = table.column(c);
      const double centre = mean(column);
      for (std::size_t r = 0; r < column.size(); ++r) {
        if (is_missing(column[r])) gaps_[c].push_back(r);
        values_(r, c) = is_missing(column[r]) ? 0 : column[r] - centre;
      }
      moments_[c] = {static_cast<double>(column.size() - gaps_[c].size()), values_.col(c).sum(),
                     values_.col(c).squaredNorm()};
    }
  }

  const Eigen::MatrixXd& values() const { return values_; }

  /// Pearson's r of column i with the other's column j, given the sum of their products.
  double correlation(std::size_t i, const Centred& other, std::size_t j, double product) const {
    const Moments x = without(i, other.gaps_[j]);
    const Moments y = other.without(j, gaps_[i]);
    const double xx = x.squares - square(x.sum) / x.count;
    const double yy = y.squares - square(y.sum) / y.count;
    constexpr double rounding = 1e-11;  // what the subtractions leave of a constant side
    if (x.count < 2 || xx <= rounding * moments_[i].squares ||
        yy <= rounding * other.moments_[j].squares) {
      return 0;
    }
    return std::clamp((product - x.sum * y.sum / x.count) / std::sqrt(xx * yy), -1.0, 1.0);
  }

 private:
  Moments without(std::size_t column, const std::vector<std::size_t>& rows) const {
    Moments rest = moments_[column];
    for (const std::size_t r : rows) {
      rest.count -= is_missing(table_(r, column)) ? 0 : 1;
      rest.sum -= values_(r, column);
      rest.squares -= square(values_(r, column));
    }
    return rest;
  }

  const Matrix& table_;
  Eigen::MatrixXd values_;
  std::vector<Moments> moments_;
  /// Each column's rows without a value.
  std::vector<std::vector<std::size_t>> gaps_;
};

/// Eigen stores by column, so it sees the transpose.
Eigen::Map<Eigen::MatrixXd> transposed(Matrix& table) {
  return {table.flat().data(), static_cast<Eigen::Index>(table.columns()),
          static_cast<Eigen::Index>(table.rows())};
}

}  // namespace

Matrix correlations(const Matrix& x, const Matrix& y) {
  const Centred left(x), right(y);
  Matrix result(x.columns(), y.columns());
  transposed(result).noalias() = right.values().transpose() * left.values();
  for (std::size_t i = 0; i < result.rows(); ++i) {
    for (std::size_t j = 0; j < result.columns(); ++j) {
      result(i, j) = left.correlation(i, right, j, result(i, j));
    }
  }
  return result;
}

Matrix correlations(const Matrix& samples) {
  const Centred all(samples);
  Matrix result(samples.columns(), samples.columns());
  transposed(result).selfadjointView<Eigen::Upper>().rankUpdate(all.values().transpose());
  for (std::size_t i = 0; i < result.rows(); ++i) {
    result(i, i) = 0;
    for (std::size_t j = 0; j < i; ++j) {
      result(i, j) = result(j, i) = all.correlation(i, all, j, result(i, j));
    }
  }
  return result;
}

}  // namespace sigweave
