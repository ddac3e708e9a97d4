#include <Eigen/Cholesky>
#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "smooth/kernel.hpp"

namespace sigweave::smooth {
namespace {

/// Points x modes: the blocks' posteriors, joined as a Bayesian committee (Tresp 2000). With one
/// block that is its own posterior.
class Committee {
 public:
  explicit Committee(const Eigen::ArrayXXd& prior)
      : prior_(prior), precision_(prior.inverse()), weighted_(0 * prior) {}

  /// `explained` is how much of the prior's variance a block takes away.
  void add(Eigen::Index first, Eigen::Index mode, const Eigen::ArrayXd& mean,
           const Eigen::ArrayXd& explained) {
    constexpr double rounding = 1e-12;
    const auto prior = prior_.col(mode).segment(first, mean.size());
    const Eigen::ArrayXd variance = (prior - explained).max(rounding * prior);
    precision_.col(mode).segment(first, mean.size()) += variance.inverse() - prior.inverse();
    weighted_.col(mode).segment(first, mean.size()) += mean / variance;
  }

  void write(Moments& moments, std::size_t first_row) const {
    Eigen::ArrayXXd::Map(&moments.mean(first_row, 0), prior_.rows(), prior_.cols()) =
        weighted_ / precision_;
    Eigen::ArrayXXd::Map(&moments.variance(first_row, 0), prior_.rows(), prior_.cols()) =
        precision_.inverse();
  }

 private:
  Eigen::ArrayXXd prior_, precision_, weighted_;
};

/// In runs that bound the memory of their `Products`.
std::vector<Points> runs_of(const std::vector<bool>& is_stimulus, const Matrix& levels) {
  constexpr std::size_t most_points = 128;
  std::vector<Points> runs;
  for (std::size_t first = 0; first < levels.rows(); first += most_points) {
    std::vector<std::size_t> rows(std::min(most_points, levels.rows() - first));
    std::iota(rows.begin(), rows.end(), first);
    runs.emplace_back(is_stimulus, levels, rows);
  }
  return runs;
}

}  // namespace

Moments condition(const Design& design, const Outputs& outputs, const Weights& weights,
                  const Matrix& levels) {
  const Matrix zeros(outputs.values.rows(), levels.rows());
  Moments moments{zeros, zeros};
  if (levels.rows() == 0) return moments;
  const std::vector<Block> blocks = blocks_of(design);
  const std::vector<Points> runs = runs_of(design.is_stimulus, levels);
  const auto modes = static_cast<Eigen::Index>(outputs.modes);
  const std::size_t signals = weights.relevance.rows();
  const std::size_t layers = outputs.counts.rows() / signals;
  in_parallel(signals, [&](std::size_t signal) {
    const std::span<const double> relevance = weights.relevance.row(signal);
    const std::size_t first_row = signal * outputs.modes;
    const auto terms = Eigen::MatrixXd::Map(&weights.terms(first_row, 0), term_count, modes);
    Eigen::ArrayXXd prior(levels.rows(), modes);
    for (Eigen::Index first = 0; const Points& run : runs) {
      prior.middleRows(first, run.size()) =
          run.diagonal(relevance).lazyProduct(terms.topRows(noise_term));
      first += run.size();
    }
    const auto first_row_of = [&](std::size_t layer) {
      return first_row + layer * signals * outputs.modes;
    };
    std::vector committees(layers, Committee(prior));
    for (const Block& block : blocks) {
      const Eigen::Index size = block.points.size();
      const Products within(block.points, block.points, relevance);
      const Eigen::MatrixXd used = within.used(weights, signal, outputs.modes);
      Eigen::VectorXd inverse_counts = block.inverse_counts(outputs, signal);
      for (std::size_t l = 1; l < layers; ++l)
        inverse_counts =
            inverse_counts.cwiseMin(block.inverse_counts(outputs, l * signals + signal));
      Eigen::MatrixXd kernels = within.table() * used;
      std::vector<Eigen::LLT<Eigen::MatrixXd>> roots;
      std::vector whitened(modes, Eigen::MatrixXd(size, layers));
      for (Eigen::Index m = 0; m < modes; ++m) {
        auto kernel = Eigen::MatrixXd::Map(&kernels(0, m), size, size);
        add_noise(kernel, weights.terms.row(first_row + m), inverse_counts);
        for (std::size_t l = 0; l < layers; ++l)
          whitened[m].col(l) = block.values(outputs, first_row_of(l) + m);
        roots.emplace_back(kernel).matrixL().solveInPlace(whitened[m]);
      }
      for (Eigen::Index first = 0; const Points& run : runs) {
        kernels.noalias() = Products(block.points, run, relevance).table() * used;
        for (Eigen::Index m = 0; m < modes; ++m) {
          auto reach = Eigen::MatrixXd::Map(&kernels(0, m), size, run.size());
          roots[m].matrixL().solveInPlace(reach);
          const Eigen::ArrayXd explained = reach.colwise().squaredNorm();
          for (std::size_t l = 0; l < layers; ++l)
            committees[l].add(first, m, reach.transpose() * whitened[m].col(l), explained);
        }
        first += run.size();
      }
    }
    for (std::size_t l = 0; l < layers; ++l) committees[l].write(moments, first_row_of(l));
  });
  return moments;
}

}  // namespace sigweave::smooth
