#pragma once

#include <string>

#include "report/method_part.hpp"
#include "report/run_facts.hpp"

namespace sigweave::report {

/// The whole page: what was found and how far to trust it, the network, then the method's part.
std::string format_report(const RunFacts& run, MethodPart method);

}  // namespace sigweave::report
