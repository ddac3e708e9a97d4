#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// The dose, in the data's unit, that has half of the largest dose's effect.
struct HalfDose {
  /// The members' median, and their central 95%.
  double estimate = 0, lower = 0, upper = 0;
  /// Where it is read: the signal and the time at which the treatment does most, in the experiment
  /// whose other doses stay.
  std::size_t signal = 0;
  double time = 0;
  std::size_t experiment = 0;
};

/// An edge from a drug beside its blocking of its targets.
struct SideEffect {
  std::size_t signal = 0;
  bool raises = false;
  /// The share of members that hold it, of those that saw the drug.
  double frequency = 0;
};

struct TreatmentProfile {
  /// It takes two doses above zero.
  std::optional<HalfDose> half_dose;
  /// Those of half the members or more, the most frequent first.
  std::vector<SideEffect> side_effects;
};

/// One a treatment, from the first `summary_members`.
std::vector<TreatmentProfile> profile_treatments(const Ensemble& ensemble);

}  // namespace sigweave::seldom
