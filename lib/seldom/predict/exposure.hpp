#pragma once

#include <vector>

#include "seldom/plan.hpp"

namespace sigweave::seldom {

/// A trial up to some time, as the constant treatment that is most like it.
struct Exposure {
  /// Each treatment's mean dose since the training data gave its kind.
  std::vector<double> doses;
  /// For each, the mean gap between that and its true dose, which is 0 for a constant treatment.
  std::vector<double> gaps;
};

/// Both are continuous in the schedule's doses and times.
Exposure exposure_of(const Plan& plan, const Trial& trial, double time, double pre_incubation);

}  // namespace sigweave::seldom
