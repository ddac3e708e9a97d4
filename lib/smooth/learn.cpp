#include <Eigen/Cholesky>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "optimize/lbfgs.hpp"
#include "smooth/kernel.hpp"

namespace sigweave::smooth {
namespace {

/// A kernel's inverse from its Cholesky factor, skipping the zeros of that factor's inverse.
Eigen::MatrixXd inverse_of(const Eigen::LLT<Eigen::MatrixXd>& root) {
  constexpr Eigen::Index panel = 16;
  const Eigen::Index size = root.rows();
  Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(size, size);
  for (Eigen::Index first = 0; first < size; first += panel) {
    const auto corner = root.matrixLLT().bottomRightCorner(size - first, size - first);
    auto columns = inverse.block(first, first, size - first, std::min(panel, size - first));
    corner.triangularView<Eigen::Lower>().solveInPlace(columns);
    corner.transpose().triangularView<Eigen::Upper>().solveInPlace(columns);
  }
  return inverse.selfadjointView<Eigen::Lower>();
}

/// One signal's -log likelihood. Its derivatives by the weights' logarithms go to `slopes`.
double signal_cost(const Block& block, const Outputs& outputs, const Weights& weights,
                   std::size_t signal, Weights& slopes) {
  const Products products(block.points, block.points, weights.relevance.row(signal));
  const std::vector<std::size_t>& terms = products.terms();
  const Eigen::VectorXd inverse_counts = block.inverse_counts(outputs, signal);
  const Eigen::Index size = block.points.size();
  const Eigen::MatrixXd used = products.used(weights, signal, outputs.modes);
  // A column a mode: its kernel, and then the derivative by that.
  Eigen::MatrixXd kernels = products.table() * used;
  const std::size_t first_row = signal * outputs.modes;
  double cost = 0;
  for (Eigen::Index m = 0; m < kernels.cols(); ++m) {
    const std::size_t row = first_row + m;
    const std::span<const double> own = weights.terms.row(row);
    auto kernel = Eigen::MatrixXd::Map(&kernels(0, m), size, size);
    add_noise(kernel, own, inverse_counts);
    const Eigen::LLT<Eigen::MatrixXd> root(kernel);
    if (root.info() != Eigen::Success) return missing;
    const Eigen::VectorXd values = block.values(outputs, row);
    const Eigen::VectorXd alpha = root.solve(values);
    cost += alpha.dot(values) / 2 + root.matrixLLT().diagonal().array().log().sum();
    auto by_kernel = kernel;  // the same memory
    by_kernel = (inverse_of(root) - alpha.lazyProduct(alpha.transpose())) / 2;
    // An experiment without a reading would add a large constant, which says nothing of the noise.
    for (std::size_t e = 0; e < block.experiments.size(); ++e) {
      if (outputs.counts(signal, block.experiments[e]) > 0) continue;
      cost -= std::log(root.matrixLLT()(e, e));
      by_kernel(e, e) = 0;
    }
    slopes.terms(row, noise_term) = own[noise_term] * by_kernel.diagonal().dot(inverse_counts);
  }
  Eigen::MatrixXd::Map(&slopes.terms(first_row, 0), term_count, used.cols())(terms, Eigen::all) =
      used.cwiseProduct(products.table().transpose() * kernels);
  products.add_by_relevance(kernels * used.transpose(), slopes.relevance.row(signal));
  for (std::size_t t = 0; t < weights.relevance.columns(); ++t)
    slopes.relevance(signal, t) *= weights.relevance(signal, t);
  return cost;
}

/// The weights' logarithms as sums of independent normal parts.
class Hierarchy {
 public:
  Hierarchy(const Points& points, std::size_t signals, std::size_t modes, std::size_t treatments,
            const Hyperprior& prior)
      : centres_{Matrix(signals * modes, term_count), Matrix(signals, treatments)} {
    std::vector<double> speeds(modes);
    for (std::size_t m = 0; m < modes; ++m) speeds[m] = std::log1p(m);
    const double usual_speed = mean(speeds);
    const std::size_t term = add(term_count, prior.shared_sd);
    const std::size_t decay = add(term_count, prior.shared_sd);
    const std::size_t mode_term = add(modes * term_count, prior.shared_sd / 2);
    const std::size_t treatment = add(treatments, prior.shared_sd);
    for (std::size_t s = 0; s < signals; ++s) {
      const std::size_t size = add(1, prior.own_sd);
      const std::size_t own = add(term_count, prior.own_sd);
      for (std::size_t m = 0; m < modes; ++m) {
        const double speed = speeds[m] - usual_speed;
        for (std::size_t j = 0; j < term_count; ++j) {
          const std::size_t cell = (s * modes + m) * term_count + j;
          centres_.terms.flat()[cell] = points.has_term(j) ? centre_of(j, speed, prior) : -HUGE_VAL;
          term_links_.insert(term_links_.end(), {{cell, term + j}, {cell, own + j}});
          if (j < own_term) term_links_.push_back({cell, size});
          if (j == noise_term || modes == 1) continue;
          term_links_.insert(term_links_.end(),
                             {{cell, mode_term + m * term_count + j}, {cell, decay + j, speed}});
        }
      }
      for (std::size_t t = 0; t < treatments; ++t) {
        const std::size_t cell = s * treatments + t;
        relevance_links_.insert(relevance_links_.end(),
                                {{cell, treatment + t}, {cell, add(1, prior.own_sd)}});
      }
    }
    // The search runs on coordinates of like curvature: a weight adds about 1 / 2 to its parts'.
    std::vector<double> curvatures(sds_.size());
    for (const Link& link : term_links_) curvatures[link.part] += square(link.factor) / 2;
    for (const Link& link : relevance_links_) curvatures[link.part] += modes / 4.0;
    for (std::size_t p = 0; p < sds_.size(); ++p)
      units_.push_back(1 / std::sqrt(curvatures[p] + 1 / square(sds_[p])));
  }

  std::size_t size() const { return sds_.size(); }

  Weights at(std::span<const float> point) const {
    Weights weights = centres_;
    const auto fill = [&](Matrix& table, const std::vector<Link>& links) {
      for (const auto [cell, part, factor] : links)
        table.flat()[cell] += factor * units_[part] * point[part];
      for (double& weight : table.flat()) weight = std::exp(weight);
    };
    fill(weights.terms, term_links_);
    fill(weights.relevance, relevance_links_);
    return weights;
  }

  /// Returns -log prior. The gradient is that of its sum with the cost that has these `slopes`.
  double pull_back(std::span<const float> point, const Weights& slopes,
                   std::span<float> gradient) const {
    std::vector<double> sums(size());
    for (const auto [cell, part, factor] : term_links_)
      sums[part] += factor * slopes.terms.flat()[cell];
    for (const auto [cell, part, factor] : relevance_links_)
      sums[part] += factor * slopes.relevance.flat()[cell];
    double cost = 0;
    for (std::size_t p = 0; p < size(); ++p) {
      const double z = point[p] * units_[p] / sds_[p];
      cost += square(z) / 2;
      gradient[p] = static_cast<float>(units_[p] * (sums[p] + z / sds_[p]));
    }
    return cost;
  }

 private:
  struct Link {
    std::size_t cell, part;
    double factor = 1;
  };

  static double centre_of(std::size_t term, double speed, const Hyperprior& prior) {
    if (term == noise_term) return prior.noise;
    double centre = prior.term - prior.decay * speed;
    if (term == own_term) return centre + prior.own;
    for (const std::size_t factor : {term / factors, term % factors})
      centre += factor == any ? prior.any : factor == radial ? prior.radial : 0;
    return centre;
  }

  /// Returns the first of the new parts.
  std::size_t add(std::size_t count, double sd) {
    sds_.insert(sds_.end(), count, sd);
    return sds_.size() - count;
  }

  Weights centres_;
  std::vector<Link> term_links_, relevance_links_;
  std::vector<double> sds_, units_;
};

}  // namespace

Weights learn_weights(const Design& design, const Outputs& outputs, const Hyperprior& prior) {
  // One block is a fair sample of a large design.
  const Block block = blocks_of(design).front();
  const std::size_t signals = outputs.counts.rows();
  const Hierarchy hierarchy(block.points, signals, outputs.modes, design.is_stimulus.size(), prior);
  const auto objective = [&](std::span<const float> point, std::span<double> cost,
                             std::span<float> gradient) {
    const Weights weights = hierarchy.at(point);
    Weights slopes{Matrix(weights.terms.rows(), term_count),
                   Matrix(signals, design.is_stimulus.size())};
    const std::vector<double> costs = on_threads(signals, [&](std::size_t signal) {
      return signal_cost(block, outputs, weights, signal, slopes);
    });
    cost[0] =
        std::accumulate(costs.begin(), costs.end(), hierarchy.pull_back(point, slopes, gradient));
  };
  std::vector<float> point(hierarchy.size());
  constexpr double negligible = 0.5;
  optimize::lbfgs(objective, point,
                  {.max_evaluations = prior.evaluations, .tolerance = negligible, .max_step = 4});
  return hierarchy.at(point);
}

}  // namespace sigweave::smooth
