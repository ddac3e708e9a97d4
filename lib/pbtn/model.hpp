#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "data/network.hpp"
#include "pbtn/dice.hpp"
#include "pbtn/layout.hpp"
#include "pbtn/problem.hpp"

namespace sigweave::pbtn {

/// The constants of eq 1 and of the priors, eq 6 to 8.
struct ModelOptions {
  /// The steepness of eq 1.
  double gamma = 1.8;

  /// Eq 6: p(w) ~ exp(-|w - mu|^q / (q s^q)).
  double q = 0.5;
  /// Unless given, 0.7 for up to 7 nodes, and then (7 / nodes)^(2/3) of that. So a node expects two
  /// or three parents with |w| over 1, whatever the size of the network.
  std::optional<double> s;
  /// The prior probability that a weight with mu = 0, or an unsigned known edge, is positive.
  double activating = 0.7;
  /// |mu| of the surest edge of a prior network.
  double prior_weight = 3;
  bool self_edges = true;

  /// Eq 7: |w0| has a gamma law of this rate (r0) and shape (s0).
  double basal_rate = 4;
  double basal_shape = 7;
  /// The prior probability that w0 is positive, so that the node is on without a cause.
  double constitutive = 0.05;
  /// The prior probability that a node is a receptor: always on, with no parents. It lets a
  /// receptor be recognised through noisy readings, or without any.
  double receptor_share = 0.35;

  /// Eq 8: an interval's steps are binomial, and at least one.
  int steps_n = 20;
  double steps_p = 0.3;

  /// The chance that a reading is wrong. Unless given, it is learned between 0.01 and 0.5.
  std::optional<double> misreading;
  /// Whether each node's chance of starting on is learned. If not, a hidden node starts off.
  bool learn_start = true;
};

/// The prior of a problem's parameters. It is a product. An edge's density is exact, and the others
/// are given up to a constant.
class Model {
 public:
  static constexpr double least_misreading = 0.01;
  static constexpr double most_misreading = 0.5;

  /// Where a weight's prior lies. That of a known edge without a sign is a mixture around +mu and
  /// -mu.
  struct Centre {
    double mean = 0;
    bool either_sign = false;
  };

  /// Edges of `known` between the problem's nodes set the means mu.
  Model(Problem problem, const ModelOptions& options, const data::Network& known = {});

  const Problem& problem() const { return problem_; }
  const PooledProblem& pooled() const { return pooled_; }
  const Layout& layout() const { return layout_; }
  const ModelOptions& options() const { return options_; }

  /// These two take an edge or, with source = nodes, a basal weight.
  double log_prior_of_weight(std::size_t source, std::size_t target, double weight) const;
  double draw_weight(std::size_t source, std::size_t target, Dice& dice) const;
  /// Whether the prior network has the edge, and the density that it would have otherwise.
  bool is_known(std::size_t source, std::size_t target) const {
    return centres_(target, source).mean != 0;
  }
  double log_prior_of_unknown_edge(double weight) const;
  /// The mean of eq 6's log density over its own draws.
  double typical_log_prior_of_edge() const { return log_edge_scale_ - 1 / options_.q; }

  /// The prior probability that an edge's weight, times `sign`, is over `delta`, unless its target
  /// is a receptor.
  double prior_beyond(std::size_t source, std::size_t target, double delta, int sign) const;

  /// The prior probability that the target is a receptor. A node that is mostly read as off is not.
  double receptor_share(std::size_t target) const { return receptor_shares_[target]; }
  bool seen_on_at_start(std::size_t target) const { return start_balances_[target] > 0; }
  bool seen_off_at_start(std::size_t target) const { return start_balances_[target] < 0; }
  /// Its chance of starting on, where that is not learned.
  double fixed_start(std::size_t target) const;
  bool is_receptor(std::span<const float> parameters, std::size_t target) const {
    return parameters[layout_.basal(target)] == receptor_basal_;
  }
  /// A target's row of parameters: the one that all receptors have, or a draw for any other node.
  std::vector<float> receptor_row(std::size_t target) const;
  std::vector<float> draw_row(std::size_t target, Dice& dice) const;

  double log_prior_of_steps(int steps) const;
  Parameters draw(Random& random) const;

 private:
  /// Eq 6 at this distance from mu.
  double log_density_at(double distance) const;
  int draw_steps(Random& random) const;

  Problem problem_;
  PooledProblem pooled_;
  Layout layout_;
  ModelOptions options_;
  /// Targets x sources.
  Array2<Centre> centres_;
  double width_;
  /// 1 / (q s^q), and the log of the factor that makes eq 6 a density.
  double edge_rate_, log_edge_scale_;
  /// Of a negative edge, and of a positive one.
  std::array<double, 2> log_sign_shares_;
  /// The log odds of a positive basal weight.
  double constitutive_odds_;
  /// From one step up.
  std::vector<double> log_priors_of_steps_;
  /// By target. A balance is the sum of its readings.
  std::vector<double> receptor_shares_, start_balances_;
  float receptor_basal_;
};

}  // namespace sigweave::pbtn
