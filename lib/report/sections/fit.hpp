#pragma once

#include <cstddef>
#include <string>

#include "report/draw/charts.hpp"
#include "report/method_part.hpp"
#include "report/run_facts.hpp"
#include "seldom/fit.hpp"

namespace sigweave::report {

Verdict grade_fit(const seldom::Fits& fits);
Judgement judge_fit(const seldom::Fits& fits, const RunFacts& run);

/// A row for each of `order`, which are places in `fits` and `names`.
Picture fit_picture(const seldom::Fits& fits, std::span<const std::string> names,
                    const std::vector<std::size_t>& order);

/// The verdict, each signal's explained variance, and the discounted outliers.
void add_fit(MethodPart& part, const seldom::Ensemble& ensemble, const seldom::Fits& fits,
             const RunFacts& run);

/// A sentence on one signal.
std::string describe_fit(const seldom::Fits& fits, std::size_t signal);

}  // namespace sigweave::report
