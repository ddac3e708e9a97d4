#include "smooth/two_levels.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace sigweave::smooth {
namespace {

using Eigen::all;
using Eigen::MatrixXd;

/// The likelihood's derivative by a weight is half of <term, gain> - <term, cost>. Multiplying each
/// weight by the root of their ratio never lowers the likelihood (Zhou et al. 2019, MM for variance
/// components).
void improve(std::vector<double>& weights, const Products& products, const MatrixXd& gain,
             const MatrixXd& cost) {
  constexpr double least = 1e-4;  // keeps the kernel well conditioned on exact data
  const auto scale = [&](std::size_t term, double up, double down) {
    if (down > 0)
      weights[term] = std::max(weights[term] * std::sqrt(std::max(up, 0.0) / down), least);
  };
  const Eigen::VectorXd gains = products.by_weights(gain), costs = products.by_weights(cost);
  for (Eigen::Index j = 0; j < gains.size(); ++j) scale(products.terms()[j], gains[j], costs[j]);
  scale(noise_term, gain.trace(), cost.trace());
}

}  // namespace

TwoKernels learn_kernels(const Products& products, std::span<const Seen> lines) {
  constexpr int rounds = 15;
  constexpr double first_weight = 0.3;
  std::vector<double> shared(term_count, first_weight), own = shared;
  for (int round = 0;; ++round) {
    TwoKernels kernels{products.kernel(shared), products.kernel(own), own[noise_term]};
    kernels.own.diagonal().array() += kernels.noise;
    if (round == rounds) return kernels;

    const SharedProcess process(kernels, lines);
    const MatrixXd &covariance = process.covariance_, &information = process.information_;
    const auto signals = static_cast<double>(process.mean_.cols());
    MatrixXd gain = 0 * information, cost = information, pulls = 0 * process.mean_;
    for (std::size_t l = 0; l < lines.size(); ++l) {
      const auto& [seen, values] = lines[l];
      const MatrixXd& precision = process.precision(l);
      const MatrixXd pull = precision * (values - process.mean_)(seen, all);
      gain(seen, seen) += pull * pull.transpose();
      cost(seen, seen) -= precision * covariance(seen, seen) * precision;
      pulls(seen, all) += pull;
    }
    improve(own, products, gain, signals * cost);
    improve(shared, products, pulls * pulls.transpose(),
            signals * (information - information * covariance * information));
  }
}

SharedProcess::SharedProcess(const TwoKernels& kernels, std::span<const Seen> lines)
    : kernels_(kernels), lines_(lines), information_(0 * kernels.shared) {
  MatrixXd pulls = 0 * lines.front().values;
  for (const auto& [seen, values] : lines) {
    const MatrixXd& precision =
        precisions_.emplace_back(MatrixXd(kernels.own(seen, seen)).inverse());
    information_(seen, seen) += precision;
    pulls(seen, all) += precision * values(seen, all);
  }
  MatrixXd system = kernels.shared * information_;
  system.diagonal().array() += 1;
  covariance_ = system.lu().solve(kernels.shared);
  mean_ = covariance_ * pulls;
}

MatrixXd SharedProcess::without(std::size_t line) const {
  const auto& [seen, values] = lines_[line];
  const MatrixXd left = (kernels_.own - covariance_)(seen, seen);
  return mean_ - covariance_(all, seen) * left.lu().solve(MatrixXd((values - mean_)(seen, all)));
}

MatrixXd SharedProcess::completed(std::size_t line, const MatrixXd& prior) const {
  const auto& [seen, values] = lines_[line];
  return prior + kernels_.own(all, seen) * (precision(line) * (values - prior)(seen, all));
}

Eigen::VectorXd SharedProcess::doubt(std::size_t line) const {
  const std::vector<Eigen::Index>& seen = lines_[line].conditions;
  const MatrixXd joint = kernels_.own + covariance_, reach = joint(seen, all);
  const MatrixXd known = reach.cwiseProduct(MatrixXd(joint(seen, seen)).lu().solve(reach));
  return ((joint.diagonal() - known.colwise().sum().transpose()).array() - kernels_.noise).max(0);
}

}  // namespace sigweave::smooth
