#pragma once

#include <vector>

#include "pbtn/posterior.hpp"

namespace sigweave::pbtn {

/// What `Posterior::beliefs` holds. It needs the draws and the marginals.
std::vector<data::Belief> find_beliefs(const Posterior& posterior, const Model& model);

}  // namespace sigweave::pbtn
