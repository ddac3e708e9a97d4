#pragma once

#include "base/random.hpp"
#include "pbtn/likelihood.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

struct MutationOptions {
  std::size_t sweeps = 0;
  double heat = 1;
  /// Added to the log odds that a node which starts on is a receptor. Only the warm-up may do that.
  double receptor_favour = 0;
};

/// Each sweep proposes a new value for every parameter in turn, and moves weight between a node's
/// parents. With no sweeps it moves one parameter, chosen at random: the paper's mutation.
void mutate(const Model& model, Likelihood& chain, const MutationOptions& options, Random& random);

}  // namespace sigweave::pbtn
