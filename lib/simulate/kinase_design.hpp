#pragma once

#include <span>
#include <string>

#include "simulate/kinase_network.hpp"

namespace sigweave::simulate {

struct KinaseDesigns {
  data::Dataset training;
  data::Dataset test;
};

/// The experiments of `kinase_study`. `targets` are the proteins that the training inhibitors
/// block, and then those that the test inhibitors do.
KinaseDesigns kinase_designs(const KinaseOptions& options, std::span<const std::string> ligands,
                             std::span<const std::string> targets, Random& random);

}  // namespace sigweave::simulate
