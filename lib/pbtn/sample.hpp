#pragma once

#include <functional>

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// One process's whole run, with no files or ranks. It evolves until it has converged, is at its
/// limit, or `should_stop` says so. That is asked each time the run has grown by a fiftieth, and
/// before the summary.
Posterior sample_posterior(
    const Model& model, const Settings& settings, const MakeLikelihood& make,
    const std::function<bool()>& should_stop = [] { return false; });

}  // namespace sigweave::pbtn
