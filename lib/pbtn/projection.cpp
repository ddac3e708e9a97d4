#include "pbtn/projection.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <limits>

namespace sigweave::pbtn {
namespace {

using Eigen::MatrixXd;
using Solver = Eigen::SelfAdjointEigenSolver<MatrixXd>;

/// Eigen stores by column, so a row of ours is a column of this.
MatrixXd transposed(const Matrix& table) {
  return Eigen::Map<const MatrixXd>(table.flat().data(), table.columns(), table.rows());
}

MatrixXd scatter(const MatrixXd& columns) { return columns * columns.transpose(); }

}  // namespace

double largest_variance_ratio(const Matrix& top, const Matrix& bottom) {
  const Solver spread(scatter(transposed(bottom)));
  if (spread.eigenvalues()(0) <= 0) return std::numeric_limits<double>::infinity();
  MatrixXd whitened = spread.eigenvectors().transpose() * transposed(top);
  for (Eigen::Index r = 0; r < whitened.rows(); ++r) {
    whitened.row(r) /= std::sqrt(spread.eigenvalues()(r));
  }
  return Solver(scatter(whitened)).eigenvalues().maxCoeff();
}

Matrix principal_components(const Matrix& points, std::size_t count) {
  count = std::min(count, points.columns());
  MatrixXd centred = transposed(points);
  for (Eigen::Index r = 0; r < centred.rows(); ++r) centred.row(r).array() -= centred.row(r).mean();
  const MatrixXd axes = Solver(scatter(centred)).eigenvectors().rightCols(count);
  const MatrixXd coordinates = axes.transpose() * centred;
  Matrix projected(points.rows(), count);
  for (std::size_t p = 0; p < points.rows(); ++p) {
    for (std::size_t k = 0; k < count; ++k) projected(p, k) = coordinates(count - 1 - k, p);
  }
  return projected;
}

}  // namespace sigweave::pbtn
