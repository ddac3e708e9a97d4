#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/statistics.hpp"
#include "simulate/experiment.hpp"

namespace sigweave::simulate {

/// How a protein's active share x follows its kinases' drive u and its phosphatases' drive v.
/// The logic-ODE model assumes none of these.
enum class Kinetics {
  michaelis_menten,  ///< dx/dt = u (1 - x) / (Ku + 1 - x) - v x / (Kv + x)
  mass_action,       ///< dx/dt = u (1 - x) - v x
  two_site,          ///< mass action on two sites in turn; the half-way form is idle and unseen
  none,              ///< no edges and no response: the data are pure noise
};

/// Cell lines C1.., which are variants of one network.
struct PanelOptions {
  std::size_t lines = 1;
  /// The standard deviation of the logarithm of a protein's level.
  double level_spread = 0.3;
  /// The edges that some lines have lost or gained.
  std::size_t rewired = 0;
  /// The lines take so many of the training inhibitors in turn, and the others are their test set.
  std::optional<std::size_t> inhibitors_a_line;
};

struct KinaseOptions {
  std::size_t proteins = 12;
  /// Of these, the number that are not measured. No inhibitor targets them.
  std::size_t hidden = 0;
  /// Each protein has from one to this many kinases upstream; a receptor has its ligand instead.
  std::size_t max_kinases = 2;
  /// Each makes a protein speed the dephosphorylation of one upstream of it.
  std::size_t feedbacks = 2;
  Kinetics kinetics = Kinetics::michaelis_menten;

  std::size_t ligands = 2;
  /// Each ligand alone, then all together, then random doses, until there are this many.
  std::size_t ligand_combinations = 3;
  /// Every combination is run with each of these inhibitors, and with none.
  std::size_t training_inhibitors = 4;
  std::size_t test_inhibitors = 3;
  /// `production` blocks the target's own activation, `activity` its effect on its substrates.
  Inhibition inhibition;
  /// How long before the ligands an inhibitor is added. Cells start in their resting state.
  double pre_incubation = 0;
  /// With more than one, ligands and training inhibitors come at this many doses from 0.001 to 1,
  /// the test set has those between, and every dose acts through a saturating curve.
  std::size_t doses = 1;
  /// The number of other proteins, measured or not, that each inhibitor blocks in part.
  std::size_t off_targets = 0;
  /// Each receptor switches off, in half to twice this time; at 0 none does.
  double switch_off = 0;

  /// A protein relaxes in 2 to 20 of these units.
  std::vector<double> times{0, 2, 5, 10, 20, 40, 60};
  std::size_t replicates = 2;
  /// A reading is (x + background) times a gain of the protein's own, from 100 to 1000.
  double background = 0.1;
  Noise noise{.log_normal = 0.1};

  /// Only for `kinase_study`.
  PanelOptions panel = {};
};

/// What a treatment does to one protein.
struct Action {
  /// An index into the treatments.
  std::size_t treatment = 0;
  /// A ligand's receptor, or a protein that an inhibitor blocks.
  std::string target;
  /// The share of the receptor's drive, or of the protein blocked, at a full dose.
  double strength = 1;
  /// A dose d acts as d / (d + half_dose), or as d where this is missing.
  double half_dose = missing;
  /// A ligand's drive fades as exp(-time / switch_off), or stays where this is missing.
  double switch_off = missing;
};

/// A random cascade of phosphorylation cycles, with ligands L1.., proteins P1.. in no causal order,
/// and inhibitors named after their targets. Those are proteins with substrates, while any are
/// left.
Study kinase_study(const KinaseOptions& options, std::uint64_t seed);

/// Any design, on the network that `kinase_study` draws for these options and this seed.
data::Dataset run(const KinaseOptions& options, std::uint64_t seed, data::Dataset design);

/// How these treatments act in that network. An inhibitor's off-targets follow its target.
std::vector<Action> actions(const KinaseOptions& options, std::uint64_t seed,
                            std::span<const data::Treatment> treatments);

}  // namespace sigweave::simulate
