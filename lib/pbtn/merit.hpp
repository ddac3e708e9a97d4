#pragma once

#include "pbtn/mutation.hpp"

namespace sigweave::pbtn {

/// A rough log posterior mass of the explanation that a chain has found, up to a constant.
struct Merit {
  double value = 0;
  /// Its standard error.
  double error = 0;

  /// Whether this explanation holds only a negligible share of the other's mass.
  bool is_far_below(Merit other) const;
};

/// Moves the chain on at full heat, and judges the states that it passes.
Merit find_merit(const Model& model, Likelihood& chain, Random& random);

}  // namespace sigweave::pbtn
