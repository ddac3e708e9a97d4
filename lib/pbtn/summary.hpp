#pragma once

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// Fills in the marginals, diagnostics and clusters from the draws.
void summarise(Posterior& posterior, const Model& model, const Settings& settings);

}  // namespace sigweave::pbtn
