#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

#include "seldom/predict/experience.hpp"
#include "seldom/trajectories.hpp"

namespace sigweave::seldom {

/// Drugs that are tried together tend to share a pathway, so a new one is expected to do in part
/// what they did: the more so as its simulated effect is like theirs, and as they lower its target.
/// One that moves nothing in the members, and has no substrate in the prior, borrows nothing.
/// A reading is no measure of activity, so the members can miss that a substrate needs its kinase.
/// The prior's substrates are expected to fall towards their lowest level as far as the tried
/// drugs' did.
class Borrowing {
 public:
  /// For the untried drugs that the plan gives. What each borrows does not depend on the plan's
  /// trials. `experience` must outlive this.
  Borrowing(const Ensemble& ensemble, const Experience& experience, const Plan& plan,
            const Mapper& map);

  /// Rows x signals.
  struct Tried {
    Matrix levels;
    /// For each tried drug: what its largest dose adds to those.
    std::vector<Matrix> effects;
  };
  Tried tried_effects(const Places& places) const;
  /// Rows x signals, in model units: the borrowed effect, and its doubt. `tried` is for the
  /// situation's places.
  smooth::Moments at(const Situation& situation, const Tried& tried) const;

 private:
  /// From a level down to the bottom of the signals' range.
  double drop_from(double level) const { return std::min(lowest_ - level, 0.0); }
  void learn_fall(const Ensemble& ensemble, const Tried& tried);

  const Experience& experience_;
  double novelty_, lowest_;
  /// The share of that drop that a substrate makes.
  double fall_ = 0;
  /// Tried drugs x signals: whether it is the drug's target, whose reading says nothing of others.
  Array2<char> is_target_;
  struct Loan {
    /// From 0 to 1.
    double size = 0;
    /// One a tried drug.
    std::vector<double> shares;
    /// See `substrate_shares`.
    std::vector<double> substrates;
  };
  /// By the untried drug.
  std::map<std::size_t, Loan> loans_;
};

}  // namespace sigweave::seldom
