#pragma once

#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::report {

/// The members' errors and sizes, and whether there are enough of them.
void add_members(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run);

/// To train four times as many, and at least the usual number.
Step more_members(const seldom::Ensemble& ensemble, const RunFacts& run, const std::string& reason);

}  // namespace sigweave::report
