#pragma once

#include "data/network.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// Marks the AND gates among some edges of `infer_network`: those of the run's network if it was
/// given one, and otherwise the regulators that the members show to act only together. An edge
/// stands once for each gate that it is in.
data::Network with_gates(data::Network network, const Ensemble& ensemble);

}  // namespace sigweave::seldom
