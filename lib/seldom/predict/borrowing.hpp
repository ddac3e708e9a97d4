#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "seldom/predict/experience.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

/// Drugs that are tried together tend to share a pathway, so a new one is expected to do in part
/// what they did: the more so as its simulated effect is like theirs, and as they lower its target.
/// One that moves nothing in the members borrows nothing.
class Borrowing {
 public:
  /// For the untried drugs that the plan gives. What each borrows does not depend on the plan's
  /// trials. `experience` must outlive this.
  Borrowing(const Ensemble& ensemble, const Experience& experience, const Plan& plan,
            const Mapper& map);

  /// Rows x signals, for each tried drug: what its largest dose adds to the places.
  std::vector<Matrix> tried_effects(const Places& places) const;
  /// Rows x signals, in model units: the borrowed effect, and its doubt. `tried` is for the
  /// situation's places.
  smooth::Moments at(const Situation& situation, const std::vector<Matrix>& tried) const;

 private:
  const Experience& experience_;
  double novelty_;
  /// Tried drugs x signals: whether it is the drug's target, whose reading says nothing of others.
  Array2<char> is_target_;
  struct Loan {
    /// From 0 to 1.
    double size = 0;
    /// One a tried drug.
    std::vector<double> shares;
  };
  /// By the untried drug.
  std::map<std::size_t, Loan> loans_;
};

}  // namespace sigweave::seldom
