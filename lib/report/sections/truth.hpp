#pragma once

#include "report/page.hpp"
#include "report/run_facts.hpp"

// For a run that has a `truth`.
namespace sigweave::report {

Judgement judge_truth(const RunFacts& run);

/// The right, wrong and missed edges, and the ROC and precision-recall curves.
Section truth_section(const RunFacts& run);

}  // namespace sigweave::report
