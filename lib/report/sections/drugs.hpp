#pragma once

#include <span>
#include <vector>

#include "report/page.hpp"
#include "report/run_facts.hpp"
#include "seldom/screen.hpp"

namespace sigweave::report {

/// The drugs that move the readouts most, in one line or in each of a panel's.
Section drugs_section(std::span<const seldom::Ensemble> lines,
                      const std::vector<seldom::Readout>& readouts, const RunFacts& run);

}  // namespace sigweave::report
