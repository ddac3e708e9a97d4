#pragma once

#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::report {

/// Which edges of a given network the data support, contradict or never exercise: a verdict, a
/// section, and each edge's status.
void add_given_network(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run);

}  // namespace sigweave::report
