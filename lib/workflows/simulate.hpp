#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "data/treatments.hpp"
#include "simulate/boolean_network.hpp"
#include "simulate/kinase_network.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

/// A design file, or conditions such as "EGF,MEKi" to be read at `KinaseOptions::times`.
struct DesignSource {
  std::filesystem::path file;
  std::vector<std::string> conditions;

  bool empty() const { return file.empty() && conditions.empty(); }
};

struct SimulateOptions {
  /// A folder.
  Output out;
  std::uint64_t seed = 1;
  /// Its times, replicates, noise and inhibition serve a model from tables too.
  simulate::KinaseOptions kinase;

  /// A folder of tables. Without one, a kinase network is drawn.
  std::filesystem::path model;
  /// A kinase network without these gets its standard design.
  DesignSource training;
  DesignSource test;
  data::TreatmentFacts facts;
  /// Replaces the tables' choice of what is measured.
  std::vector<std::string> measured;
  /// Scales each signal so that this is its largest noise-free training value.
  std::optional<double> scale_to;

  /// A network file, or "random", for one of D-PBTN's studies. `kinase` gives its replicates,
  /// hidden nodes and random size, and `measured` applies too.
  std::filesystem::path boolean_network;
  simulate::BooleanOptions boolean;
  double second_parent = 0.3;
};

/// Writes training.csv; test.csv, test-exact.csv and design.csv where there is a test set;
/// truth.sif, unless the model is a reaction table; truth-lines.csv for a panel; and
/// truth-treatments.csv where half-doses, off-targets or times of switching off were drawn.
void write_simulation(const Context& context, const SimulateOptions& options);

}  // namespace sigweave::workflows
