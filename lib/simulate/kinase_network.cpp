#include "simulate/kinase_network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>

#include "data/panel.hpp"
#include "simulate/cascade.hpp"
#include "simulate/kinase_design.hpp"

namespace sigweave::simulate {
namespace {

// Each ligand and each target draws from a stream of its own, so it acts alike in any design.
std::vector<Action> actions_in(const Cascade& cascade, const KinaseOptions& options,
                               std::span<const data::Treatment> treatments) {
  const auto half_dose = [&](Random& random) {
    const double drawn = log_uniform(random, 0.003, 0.1);
    return options.doses > 1 ? drawn : missing;
  };
  std::vector<Action> actions;
  for (std::size_t t = 0; t < treatments.size(); ++t) {
    if (treatments[t].is_stimulus()) {
      const std::size_t ligand = locate(cascade.ligands, treatments[t].name, "ligand");
      Random random(cascade.seed, for_ligands, ligand);
      Action& action = actions.emplace_back(Action{t, cascade.names[cascade.receptors[ligand]]});
      action.half_dose = half_dose(random);
      if (options.switch_off > 0)
        action.switch_off = options.switch_off * log_uniform(random, 0.5, 2);
    }
    if (!treatments[t].is_inhibitor()) continue;
    for (const std::string& name : treatments[t].targets) {
      const std::size_t target = locate(cascade.names, name, "inhibitor's target");
      Random random(cascade.seed, for_drugs, target);
      const Action intended{t, name, options.inhibition.strength, half_dose(random)};
      actions.push_back(intended);
      std::vector<std::size_t> others = shuffled(options.proteins, random);
      std::erase(others, target);
      for (const std::size_t p : std::span(others).first(options.off_targets)) {
        actions.push_back({t, cascade.names[p], intended.strength * random.uniform(0.3, 0.7),
                           intended.half_dose});
      }
    }
  }
  return actions;
}

// The state is each protein's active share, then with two sites its half-way share, then with
// receptors that switch off the time since the ligands came.
class Cell {
 public:
  Cell(const Cascade& cascade, const KinaseOptions& options)
      : cascade_(cascade),
        options_(options),
        doses_(options.ligands),
        switch_off_(options.ligands, missing),
        working_(options.proteins, 1),
        clock_((options.kinetics == Kinetics::two_site ? 2 : 1) * options.proteins),
        solver_({clock_ + (options.switch_off > 0 ? 1 : 0),
                 [this](double /*time*/, const double* x, double* dx) { derivative(x, dx); }},
                {.method = ode::Method::adams, .absolute_tolerance = 1e-9, .max_steps = 10000000}) {
    constexpr double long_enough = 1000;
    std::ranges::fill(solver_.state(), 0);
    wait(long_enough);
    resting_.assign(solver_.state().begin(), solver_.state().end());
  }

  data::Dataset run(data::Dataset design) {
    design.signals.clear();
    for (const std::size_t p : cascade_.measured) design.signals.push_back(cascade_.names[p]);
    const std::vector<Action> actions = actions_in(cascade_, options_, design.treatments);
    for (data::Experiment& experiment : design.experiments) {
      std::ranges::copy(resting_, solver_.state().begin());
      treat(design.treatments, experiment.doses, actions);
      sample_states(solver_, experiment, cascade_.measured);
      for (data::Sample& sample : experiment.samples) {
        for (std::size_t s = 0; s < sample.values.size(); ++s) {
          const double gain = cascade_.proteins[cascade_.measured[s]].gain;
          sample.values[s] = gain * (sample.values[s] + options_.background);
        }
      }
    }
    return design;
  }

 private:
  // Adds the inhibitors, and after the pre-incubation the ligands.
  void treat(std::span<const data::Treatment> treatments, std::span<const double> doses,
             std::span<const Action> actions) {
    std::vector<double> ligands(doses_.size());
    std::ranges::fill(working_, 1);
    for (const Action& action : actions) {
      const data::Treatment& treatment = treatments[action.treatment];
      double dose = doses[action.treatment];
      if (dose == 0) continue;
      if (!is_missing(action.half_dose)) dose /= dose + action.half_dose;
      if (treatment.is_stimulus()) {
        const std::size_t ligand = locate(cascade_.ligands, treatment.name, "ligand");
        ligands[ligand] = dose;
        switch_off_[ligand] = action.switch_off;
      } else {
        working_[locate(cascade_.names, action.target, "target")] *=
            unblocked(action.strength, dose);
      }
    }
    std::ranges::fill(doses_, 0);
    wait(options_.pre_incubation);
    doses_ = ligands;
    if (options_.switch_off > 0) solver_.state()[clock_] = 0;
  }

  double sensed(std::size_t ligand, const double* state) const {
    if (is_missing(switch_off_[ligand])) return doses_[ligand];
    return doses_[ligand] * std::exp(-state[clock_] / switch_off_[ligand]);
  }

  void wait(double duration) {
    solver_.restart(0);
    if (duration > 0 && !solver_.advance(duration)) {
      throw std::runtime_error("a kinase network could not be integrated");
    }
  }

  double left(ode::InhibitorForm form, std::size_t protein) const {
    return options_.inhibition.form == form ? working_[protein] : 1;
  }

  double drive(const std::vector<Link>& links, const double* active) const {
    double sum = 0;
    for (const auto [source, weight] : links) {
      sum += weight * active[source] * left(ode::InhibitorForm::activity, source);
    }
    return sum;
  }

  void derivative(const double* state, double* slope) const {
    const std::size_t n = cascade_.proteins.size();
    if (options_.switch_off > 0) slope[clock_] = 1;
    for (std::size_t p = 0; p < n; ++p) {
      const Protein& protein = cascade_.proteins[p];
      const double speed = protein.speed * left(ode::InhibitorForm::rate, p);
      double u = protein.basal + drive(protein.kinases, state);
      for (const auto [ligand, weight] : protein.ligands) u += weight * sensed(ligand, state);
      u *= speed * left(ode::InhibitorForm::production, p);
      const double v = speed * (1 + drive(protein.feedbacks, state));
      const double x = state[p];
      slope[p] = 0;
      if (options_.kinetics == Kinetics::michaelis_menten) {
        slope[p] = u * (1 - x) / (protein.kinase_km + 1 - x) - v * x / (protein.phosphatase_km + x);
      } else if (options_.kinetics == Kinetics::mass_action) {
        slope[p] = u * (1 - x) - v * x;
      } else if (options_.kinetics == Kinetics::two_site) {
        const double half = state[n + p];
        slope[p] = u * half - v * x;
        slope[n + p] = u * (1 - x - half) - v * half - slope[p];
      }
    }
  }

  const Cascade& cascade_;
  const KinaseOptions& options_;
  std::vector<double> doses_;
  std::vector<double> switch_off_;
  std::vector<double> working_;
  std::vector<double> resting_;
  std::size_t clock_;
  ode::Cvode solver_;
};

std::vector<std::size_t> drug_targets(const Cascade& cascade, Random& random) {
  std::vector<bool> has_substrate(cascade.proteins.size());
  for (const Protein& protein : cascade.proteins) {
    for (const Link& link : protein.kinases) has_substrate[link.source] = true;
    for (const Link& link : protein.feedbacks) has_substrate[link.source] = true;
  }
  std::vector<std::size_t> targets = cascade.measured;
  random.shuffle(targets);
  std::stable_partition(targets.begin(), targets.end(),
                        [&](std::size_t p) { return has_substrate[p]; });
  return targets;
}

/// Moves the experiments of the other inhibitors to the test set, which they replace.
void keep_inhibitors(Study& line, std::size_t first, std::size_t kept,
                     const KinaseOptions& options) {
  const auto has_other = [&](const data::Experiment& experiment) {
    for (std::size_t d = kept; d < options.training_inhibitors; ++d) {
      if (experiment.doses[options.ligands + (first + d) % options.training_inhibitors] > 0)
        return true;
    }
    return false;
  };
  line.exact_test = line.training;
  std::erase_if(line.training.experiments, has_other);
  std::erase_if(line.exact_test.experiments, std::not_fn(has_other));
}

Study panel_study(const Cascade& common, const KinaseDesigns& designs, const KinaseOptions& options,
                  Random& noise) {
  const std::size_t kept = options.panel.inhibitors_a_line.value_or(options.training_inhibitors);
  Study panel{.truth = network_of(common)};
  std::vector<data::Dataset> training, test, exact_test;
  for (const Cascade& cascade : in_lines(common, options.panel)) {
    Cell cell(cascade, options);
    Study line{.training = cell.run(designs.training), .exact_test = cell.run(designs.test)};
    if (kept < options.training_inhibitors)
      keep_inhibitors(line, training.size() * kept, kept, options);
    line.training.cell_line = line.exact_test.cell_line = fmt::format("C{}", training.size() + 1);
    measure(line, options.noise, options.replicates, noise);
    training.push_back(std::move(line.training));
    test.push_back(std::move(line.test));
    exact_test.push_back(std::move(line.exact_test));
    for (const data::Edge& edge : panel.line_truths.emplace_back(network_of(cascade)).edges) {
      if (!std::ranges::contains(panel.truth.edges, edge)) panel.truth.edges.push_back(edge);
    }
  }
  panel.training = data::join_lines(std::move(training));
  if (test.front().experiments.empty()) return panel;
  panel.test = data::join_lines(std::move(test));
  panel.exact_test = data::join_lines(std::move(exact_test));
  return panel;
}

}  // namespace

Study kinase_study(const KinaseOptions& options, std::uint64_t seed) {
  const Cascade cascade = random_cascade(options, seed);
  Random design(seed, for_design), noise(seed, for_noise);
  std::vector<std::size_t> inhibited = drug_targets(cascade, design);
  inhibited.resize(options.training_inhibitors + options.test_inhibitors);
  design.shuffle(inhibited);
  std::vector<std::string> targets;
  targets.reserve(inhibited.size());
  for (const std::size_t p : inhibited) targets.push_back(cascade.names[p]);
  KinaseDesigns designs = kinase_designs(options, cascade.ligands, targets, design);
  if (options.panel.lines > 1) return panel_study(cascade, designs, options, noise);

  Cell cell(cascade, options);
  Study study{.training = cell.run(std::move(designs.training)),
              .exact_test = cell.run(std::move(designs.test)),
              .truth = network_of(cascade)};
  measure(study, options.noise, options.replicates, noise);
  return study;
}

data::Dataset run(const KinaseOptions& options, std::uint64_t seed, data::Dataset design) {
  const Cascade cascade = random_cascade(options, seed);
  return Cell(cascade, options).run(std::move(design));
}

std::vector<Action> actions(const KinaseOptions& options, std::uint64_t seed,
                            std::span<const data::Treatment> treatments) {
  return actions_in(random_cascade(options, seed), options, treatments);
}

}  // namespace sigweave::simulate
