#include "simulate/kinase_design.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "data/text.hpp"

namespace sigweave::simulate {
namespace {

using Doses = std::vector<double>;

// From 0.001 at position 0 to 1 at position 1, evenly in the logarithm.
double series_dose(double position) { return data::rounded(std::pow(1000, position - 1)); }

std::vector<Doses> ligand_combinations(const KinaseOptions& options, Random& random) {
  std::vector combinations(options.ligand_combinations, Doses(options.ligands));
  for (std::size_t c = 0; c < combinations.size(); ++c) {
    if (c < options.ligands) {
      combinations[c][c] = 1;
    } else if (c == options.ligands && c > 1) {
      std::ranges::fill(combinations[c], 1);
    } else {
      for (double& dose : combinations[c]) {
        const double position = std::round(random.uniform() * 1e4) / 1e4;
        dose = options.doses > 1 ? series_dose(position) : position;
      }
    }
  }
  return combinations;
}

// A design that grows by experiments; its treatments are the ligands, then the inhibitors.
class Builder {
 public:
  Builder(std::span<const std::string> ligands, std::span<const std::string> targets,
          std::span<const Doses> combinations, std::span<const double> times)
      : ligands_(ligands.size()), combinations_(combinations), times_(times) {
    for (const std::string& ligand : ligands) design.treatments.push_back({ligand});
    for (const std::string& target : targets) {
      design.treatments.push_back({target + "i", data::TreatmentKind::inhibitor, {target}});
    }
  }

  void add_controls() {
    for (const Doses& combination : combinations_) add(combination);
  }

  // The inhibitors from `first` up to `last`, each under every combination.
  void add_inhibitors(std::size_t first, std::size_t last, double dose) {
    for (std::size_t drug = first; drug < last; ++drug) {
      for (const Doses& combination : combinations_) add(combination)[ligands_ + drug] = dose;
    }
  }

  void add_ligands_alone(double dose) {
    for (std::size_t l = 0; l < std::min(ligands_, combinations_.size()); ++l) add({})[l] = dose;
  }

  data::Dataset design;

 private:
  Doses& add(Doses doses) {
    doses.resize(design.treatments.size());
    data::Experiment& added = design.experiments.emplace_back(data::Experiment{std::move(doses)});
    for (const double time : times_) added.samples.push_back({time});
    return added.doses;
  }

  std::size_t ligands_;
  std::span<const Doses> combinations_;
  std::span<const double> times_;
};

}  // namespace

KinaseDesigns kinase_designs(const KinaseOptions& options, std::span<const std::string> ligands,
                             std::span<const std::string> targets, Random& random) {
  const std::vector<Doses> combinations = ligand_combinations(options, random);
  const std::size_t trained = options.training_inhibitors;
  Builder training(ligands, targets.first(trained), combinations, options.times);
  training.add_controls();
  training.add_inhibitors(0, trained, 1);

  const auto tested = options.doses > 1 ? targets : targets.subspan(trained);
  Builder test(ligands, tested, combinations, options.times);
  test.add_inhibitors(tested.size() - options.test_inhibitors, tested.size(), 1);

  // Down from the full dose, the steps go to the test set and the training set in turn.
  const std::size_t steps = 2 * (options.doses - 1);
  for (std::size_t step = steps; step-- > 0;) {
    const double dose = series_dose(static_cast<double>(step) / steps);
    Builder& part = step % 2 == 0 ? training : test;
    part.add_ligands_alone(dose);
    part.add_inhibitors(0, trained, dose);
  }
  return {std::move(training.design), std::move(test.design)};
}

}  // namespace sigweave::simulate
