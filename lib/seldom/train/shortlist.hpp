#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// A source that may regulate a node, and the fit that it must buy, in chi-squared.
struct Candidate {
  std::size_t source = 0;
  double price = 0;
  /// An input may be a candidate twice: as it lasts, and as it fades.
  bool fades = false;
  /// The prior's sign, if it has one. An edge of the other sign pays back the prior's discount.
  int sign = 0;
  double discount = 0;

  bool operator==(const Candidate&) const = default;
};

/// Ranks a node's candidates for a hundredth of the cost of fitting them. With its Hill curves and
/// tau held, a node is linear in its weights, so a regression shows roughly what an edge would buy.
class Shortlist {
 public:
  /// `driven` is from `driven_by`. It and `readings` must outlive this.
  Shortlist(const Problem& problem, const ode::Grid& driven, const ode::Readings& readings,
            std::span<const ode::Effect> effects);

  /// At most so many, each promising more than that beyond its price.
  struct Limits {
    std::size_t length = 0;
    double profit = -HUGE_VAL;
  };
  /// The most promising of `others`, to stand beside the regulators that the node has `taken`.
  std::vector<Candidate> operator()(std::size_t node, double tau, std::span<const Candidate> taken,
                                    std::span<const Candidate> others, Limits limits) const;

 private:
  const Eigen::ArrayXXf& hill_of(const Candidate& one) const {
    return (one.fades ? fading_ : lasting_)[one.source];
  }

  const ode::Grid& grid_;
  const ode::Readings& readings_;
  /// For each source, experiments x steps: H of a new edge from it.
  std::vector<Eigen::ArrayXXf> lasting_, fading_;
  /// Experiments x states: what the drugs leave of each state's B, or of 1 - B.
  Eigen::ArrayXXf production_;
};

}  // namespace sigweave::seldom
