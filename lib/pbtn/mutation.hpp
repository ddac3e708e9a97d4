#pragma once

#include "base/random.hpp"
#include "pbtn/likelihood.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

/// Each sweep proposes a new value for every parameter in turn, and moves weight between a node's
/// parents. With no sweeps it moves one parameter, chosen at random: the paper's mutation.
void mutate(const Model& model, Likelihood& chain, std::size_t sweeps, Random& random);

}  // namespace sigweave::pbtn
