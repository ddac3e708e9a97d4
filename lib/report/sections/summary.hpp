#pragma once

#include "report/method_part.hpp"
#include "report/run_facts.hpp"

namespace sigweave::report {

/// The bottom line, what was found, and each verdict with its next step.
Section summary_section(const RunFacts& run, const MethodPart& method);

}  // namespace sigweave::report
