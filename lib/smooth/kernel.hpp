#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "smooth/process.hpp"

// The kernel that process.hpp defines, and its derivatives.

namespace sigweave::smooth {

enum Factor : std::size_t { one, additive, any, radial, factors };

/// The columns of `Weights::terms`: stimulus factor * factors + drug factor, and then these two.
inline constexpr std::size_t own_term = factors * factors;
inline constexpr std::size_t noise_term = own_term + 1;
inline constexpr std::size_t term_count = noise_term + 1;

/// Some experiments, by the treatments that they have.
class Points {
 public:
  Points(const std::vector<bool>& is_stimulus, const Matrix& levels,
         std::span<const std::size_t> experiments);

  Eigen::Index size() const { return kinds_[0].highest.size(); }
  /// Whether these points can show a term.
  bool has_term(std::size_t term) const;
  /// Points x terms but the noise: each term between a point and itself.
  Eigen::MatrixXd diagonal(std::span<const double> relevance) const;

 private:
  friend class Products;
  struct Given {
    Eigen::Index point;
    double level;
  };
  /// The stimuli, or the drugs.
  struct Kind {
    /// A list a treatment; empty for those of the other kind.
    std::vector<std::vector<Given>> given;
    Eigen::ArrayXd highest;

    /// The factor `additive`: between each point and itself, and between it and other points.
    Eigen::ArrayXd norms(std::span<const double> relevance) const;
    Eigen::ArrayXXd overlaps(const Kind& others, std::span<const double> relevance) const;
    /// The sums of relevance * |u - v|.
    Eigen::ArrayXXd distances(const Kind& others, std::span<const double> relevance,
                              const Eigen::ArrayXXd& overlaps) const;
  };
  std::array<Kind, 2> kinds_;
  bool only_additive_ = false;
};

/// The terms but the noise between two sets of points, for one signal.
class Products {
 public:
  /// The points must outlive this.
  Products(const Points& rows, const Points& columns, std::span<const double> relevance);

  /// Their sum, by a row of `Weights::terms`.
  Eigen::MatrixXd kernel(std::span<const double> weights) const;
  /// The transpose of that: from a derivative by the kernel to those by the weights.
  Eigen::VectorXd by_weights(const Eigen::MatrixXd& by_kernel) const;
  /// A column a term, flattened: times `used`, it gives all of a signal's kernels at once.
  const Eigen::MatrixXd& table() const { return products_; }
  /// These terms x the modes: one signal's part of `Weights::terms`.
  Eigen::MatrixXd used(const Weights& weights, std::size_t signal, std::size_t modes) const;
  /// Between a set and itself. `by_terms` has a column a term: the derivative by it, flattened.
  void add_by_relevance(const Eigen::MatrixXd& by_terms, std::span<double> by_relevance) const;

  /// The terms that the rows have, in the order of `by_weights` and `by_terms`.
  const std::vector<std::size_t>& terms() const { return terms_; }

 private:
  const Points& rows_;
  std::vector<std::size_t> terms_;
  std::array<std::array<Eigen::ArrayXXd, factors>, 2> factors_;
  /// A column a term, flattened.
  Eigen::MatrixXd products_;
};

/// `weights` is a row of `Weights::terms`.
void add_noise(Eigen::Ref<Eigen::MatrixXd> kernel, std::span<const double> weights,
               const Eigen::VectorXd& inverse_counts);

/// The cost is cubic in the experiments of a block, so a large design is dealt out to several.
struct Block {
  std::vector<std::size_t> experiments;
  Points points;

  Eigen::VectorXd values(const Outputs& outputs, std::size_t row) const;
  Eigen::VectorXd inverse_counts(const Outputs& outputs, std::size_t signal) const;
};

std::vector<Block> blocks_of(const Design& design);

}  // namespace sigweave::smooth
