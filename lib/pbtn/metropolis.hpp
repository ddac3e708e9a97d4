#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "pbtn/dice.hpp"
#include "pbtn/likelihood.hpp"

// What the moves of a chain share.

namespace sigweave::pbtn {

/// The Metropolis-Hastings test, given the log of the prior ratio times the Hastings ratio. A ratio
/// that is not a number fails it.
inline bool test_changes(Likelihood& chain, std::span<const Change> changes, double log_ratio,
                         Dice& dice) {
  if (!(log_ratio > impossible)) return false;
  const double bar = -dice.exponential() - log_ratio;
  const bool accepted = chain.propose(changes, dice.random()) > bar;
  if (accepted) chain.accept();
  return accepted;
}

/// The part of a rough log ratio that is beyond its error. A proposal can be tested on this first,
/// and only then on the rest of its true ratio (delayed acceptance, Christen and Fox 2005).
inline double beyond_doubt(double log_ratio) {
  constexpr double error = 6;
  return log_ratio - std::clamp(log_ratio, -error, error);
}

inline float sum_of_squares(std::span<const float> weights) {
  return std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 0.0F);
}

/// A parent in proportion to its squared weight.
inline std::size_t strong_parent(std::span<const float> weights, Dice& dice) {
  float left = sum_of_squares(weights);
  left *= dice.uniform();
  std::size_t source = 0;
  while (source + 1 < weights.size() && (left -= weights[source] * weights[source]) > 0) ++source;
  return source;
}

}  // namespace sigweave::pbtn
