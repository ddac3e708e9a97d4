#pragma once

#include <vector>

#include "seldom/plan.hpp"

namespace sigweave::seldom {

/// The ways in which a row of a plan leaves the training data.
struct Extrapolation {
  bool new_drug = false;
  /// No experiment has just these of the tried treatments together, or the doses change in time.
  bool new_combination = false;
  /// Under the least or over the largest that was tried.
  bool dose = false;
  /// Before the first or after the last; with one time after zero, any other.
  bool time = false;
};

/// One a row of the plan.
std::vector<Extrapolation> extrapolations(const data::Dataset& data, const Plan& plan,
                                          double pre_incubation);

}  // namespace sigweave::seldom
