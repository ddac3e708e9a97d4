#pragma once

#include <vector>

#include "ode/simulate.hpp"
#include "seldom/frame.hpp"
#include "seldom/plan.hpp"

namespace sigweave::seldom {

/// Whether some trial has that treatment.
bool gives(const Plan& plan, std::size_t treatment);

/// The plan's new drugs that have inhibiting sites. Each is one more input, after the frame's.
std::vector<std::size_t> raising_drugs(const Frame& frame, const Plan& plan);

/// The plan's trials in the model's terms. A dose becomes its share of the largest dose in the
/// data, at most 1. A trial starts where the training experiments most like it did.
std::vector<ode::Course> courses_of(const data::Dataset& data, const Frame& frame,
                                    const Plan& plan);

/// Those of the data's own experiments.
std::vector<ode::Course> training_courses(const data::Dataset& data, const Frame& frame);

/// Each of `forms` on each target of the treatment at `index`; none if it is an input.
std::vector<ode::Effect> effects_of(const Frame& frame, std::size_t index,
                                    const data::Treatment& treatment,
                                    const std::vector<ode::Effect>& forms);

}  // namespace sigweave::seldom
