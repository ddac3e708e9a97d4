#pragma once

#include <cstddef>
#include <vector>

#include "data/design.hpp"
#include "seldom/plan.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// The rows that a user asks for, and the trials that give them.
struct PredictionRequest {
  data::Design design;
  seldom::Plan plan;
  /// For each row of the design, its row of the plan.
  std::vector<std::size_t> plan_row;
};

/// A trial for each distinct treatment. With `use_initial`, it starts from the mean of the
/// time-zero rows that `data::find_baseline` gives it.
PredictionRequest request_for(data::Design design, bool use_initial = false);

/// A trial a schedule, read at `times`. The cells rest for `pre_incubation` before time zero
/// unless the schedule treats them then.
PredictionRequest request_for(const data::Schedules& schedules, const std::vector<double>& times,
                              const data::Dataset& training, double pre_incubation);

/// Warns of doses and times that the training data do not reach.
void flag_extrapolation(Log& log, const seldom::Plan& plan, const data::Dataset& training);

}  // namespace sigweave::workflows
