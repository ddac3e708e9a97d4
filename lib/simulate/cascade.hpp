#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "simulate/kinase_network.hpp"

// The wiring and constants of a kinase network.

namespace sigweave::simulate {

// Separate streams: one seed keeps its network under another design, and that under other noise.
enum Stream : std::uint8_t {
  for_network,
  for_design,
  for_noise,
  for_ligands,
  for_drugs,
  for_lines
};

struct Link {
  std::size_t source = 0;
  double weight = 0;
};

// u = basal + sum of weight x kinase's activity (or ligand's dose); v = 1 + the same of feedbacks.
struct Protein {
  std::vector<Link> ligands;
  std::vector<Link> kinases;
  std::vector<Link> feedbacks;
  double basal = 0;
  double speed = 0;
  double kinase_km = 0;
  double phosphatase_km = 0;
  double gain = 0;
};

struct Cascade {
  std::uint64_t seed = 0;
  std::vector<Protein> proteins;
  std::vector<std::string> names;
  std::vector<std::string> ligands;
  std::vector<std::size_t> receptors;
  std::vector<std::size_t> measured;
  /// The proteins, each after its kinases.
  std::vector<std::size_t> order;
};

std::vector<std::size_t> shuffled(std::size_t count, Random& random);

/// Throws InputError for options that no network fits.
Cascade random_cascade(const KinaseOptions& options, std::uint64_t seed);

/// The same in each line of a panel: with its own protein levels, and some of the rewired edges.
std::vector<Cascade> in_lines(const Cascade& common, const PanelOptions& panel);

/// Among the ligands and the measured proteins.
data::Network network_of(const Cascade& cascade);

}  // namespace sigweave::simulate
