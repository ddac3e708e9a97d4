#pragma once

#include <cstddef>

#include "report/figures/curve_look.hpp"
#include "seldom/dose_curves.hpp"

namespace sigweave::report {

/// A plot for each curve, at the time when its treatment moves the signal most.
Picture dose_responses(const seldom::Ensemble& ensemble, const seldom::DoseCurves& doses,
                       std::size_t signal, const Units& units);

}  // namespace sigweave::report
