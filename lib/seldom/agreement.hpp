#pragma once

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// The chance that another member also holds a member's edge, weighted by the edges' gains. It is 1
/// for a given network or a single member.
double edge_agreement(const Ensemble& ensemble);

}  // namespace sigweave::seldom
