#pragma once

#include <string>

#include "report/method_part.hpp"
#include "report/run_facts.hpp"

namespace sigweave::report {

/// The called edges as a picture, all as a heat map, and those worth a look as a table.
Section network_section(const RunFacts& run, const EdgeTerms& terms);

/// One node's regulators and targets, with the near misses.
void add_neighbours(Section& section, const std::string& node, const RunFacts& run,
                    const EdgeTerms& terms);

/// A menu of the signals, with just those.
Section neighbours_section(const RunFacts& run, const EdgeTerms& terms);

}  // namespace sigweave::report
