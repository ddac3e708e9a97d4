#pragma once

#include <vector>

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// One a signal, from 0 to 1: how surely the prior has it activated by one of the drug's targets,
/// at once or through one other signal. The targets themselves have 0.
std::vector<double> substrate_shares(const Ensemble& ensemble, const data::Treatment& drug);

}  // namespace sigweave::seldom
