#pragma once

#include <vector>

#include "base/matrix.hpp"
#include "data/network.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {

/// Sources x states: what some members make of each edge.
struct Support {
  /// The share that hold it.
  Matrix frequency;
  /// The mean of their square roots, so that many members count for more than one large gain.
  Matrix gains;
  /// The mean size of its effect, in model units; a member without it counts as 0.
  Matrix effects;
};

/// Sources x states.
struct Chances {
  /// From the data alone.
  Matrix evidence;
  Matrix probability;
  /// The share of an edge's odds that is due to the prior; 0 for a given network.
  Matrix from_prior;
};

/// Turns the members' support into probabilities: that both ends of an edge respond to the design,
/// times a logistic curve in the support, which was fitted to simulated networks.
class EdgeOdds {
 public:
  EdgeOdds(const Ensemble& ensemble, const Observations& observed);

  Chances operator()(const Support& support) const;
  bool is_known(std::size_t source, std::size_t target) const { return known_(source, target) > 0; }

  /// What an edge's log odds are linear in.
  struct Traits;

 private:
  /// Of the edges into one target.
  struct Rivals {
    double gain = 0;
    double inputs_gain = 0;
    double largest_effect = 0;
  };

  double log_odds(const Support& support, std::size_t source, std::size_t target, Rivals rivals,
                  double source_effects) const;
  double prior_log_odds(const Matrix& evidence) const;

  const Traits& curve_;
  bool is_given_;
  Matrix known_;
  /// One a source.
  std::vector<double> responds_;
  std::vector<bool> is_perturbed_;
  std::vector<double> coverage_, look_alike_;
};

}  // namespace sigweave::seldom
