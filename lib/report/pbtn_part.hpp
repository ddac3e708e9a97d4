#pragma once

#include "pbtn/posterior.hpp"
#include "report/method_part.hpp"
#include "report/run_facts.hpp"

namespace sigweave::report {

/// Needs the posterior with its draws.
MethodPart pbtn_part(const pbtn::Posterior& posterior, const RunFacts& run);

}  // namespace sigweave::report
