#pragma once

#include <filesystem>

#include "evaluate/prediction_score.hpp"
#include "seldom/forecast.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// Measurements to hold a run to, with the run's signals and its treatments first.
data::Dataset load_test_set(Log& log, const std::filesystem::path& path,
                            const data::TreatmentFacts& facts, const seldom::Ensemble& ensemble);
/// The same against a panel's `training` data, whose lines all have these states.
data::Dataset load_test_set(Log& log, const std::filesystem::path& path,
                            const data::TreatmentFacts& facts, const data::Dataset& training,
                            std::span<const std::string> states);

/// One for each line in which `test` has experiments.
std::vector<evaluate::Comparison> compare_lines(std::span<const seldom::Ensemble> lines,
                                                const data::Dataset& test, evaluate::Units units);

}  // namespace sigweave::workflows
