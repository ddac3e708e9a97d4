#include "simulate/kinase_network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/error.hpp"
#include "simulate/kinase_design.hpp"

namespace sigweave::simulate {
namespace {

// Separate streams: one seed keeps its network under another design, and that under other noise.
enum Stream : std::uint8_t { for_network, for_design, for_noise, for_ligands, for_drugs };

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
};

std::vector<std::size_t> shuffled(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

void check(const KinaseOptions& options) {
  constexpr std::size_t limit = 5000;
  if (options.proteins > limit) {
    throw InputError("{} proteins are over the limit of {}", options.proteins, limit);
  }
  if (options.ligands == 0 || options.ligands > options.proteins) {
    throw InputError("{} ligands need a receptor each among {} proteins, and there must be one",
                     options.ligands, options.proteins);
  }
  const std::size_t inhibitors = options.training_inhibitors + options.test_inhibitors;
  if (options.hidden + std::max<std::size_t>(inhibitors, 1) > options.proteins) {
    throw InputError("{} proteins are too few for {} inhibitors and {} hidden proteins",
                     options.proteins, inhibitors, options.hidden);
  }
  if (options.max_kinases == 0 || options.ligand_combinations == 0 || options.doses == 0) {
    throw InputError("at least one kinase a protein, ligand combination and dose are needed");
  }
  if (options.off_targets >= options.proteins) {
    throw InputError("{} proteins are too few for a target and {} off-targets", options.proteins,
                     options.off_targets);
  }
}

// Drives are set so that a resting cascade is mostly off and a stimulated one mostly on.
Protein random_protein(std::span<const std::size_t> upstream, const KinaseOptions& options,
                       Random& random) {
  const bool two_site = options.kinetics == Kinetics::two_site;
  const bool saturating = options.kinetics == Kinetics::michaelis_menten;
  const double drive = two_site ? 4.5 : saturating ? 2.5 : 2;
  Protein protein{.basal = (two_site     ? 0.1
                            : saturating ? 0.05
                                         : 0.005) *
                           random.uniform(0.5, 1.5),
                  .speed = log_uniform(random, 0.05, 0.5),
                  .kinase_km = log_uniform(random, 0.1, 0.8),
                  .phosphatase_km = log_uniform(random, 0.1, 0.8),
                  .gain = log_uniform(random, 100, 1000)};
  if (options.kinetics == Kinetics::none) return protein;
  if (upstream.size() < options.ligands) {
    protein.ligands.push_back({upstream.size(), drive * random.uniform(0.6, 1.4)});
    return protein;
  }
  std::vector<std::size_t> kinases = shuffled(upstream.size(), random);
  kinases.resize(std::min(kinases.size(), 1 + random.below(options.max_kinases)));
  for (const std::size_t k : kinases) {
    protein.kinases.push_back(
        {upstream[k], drive * random.uniform(0.6, 1.4) / std::sqrt(kinases.size())});
  }
  return protein;
}

// Walks upstream from a random protein; false when that finds no new loop.
bool try_feedback(std::vector<Protein>& proteins, Random& random) {
  const std::size_t source = random.below(proteins.size());
  std::size_t target = source;
  for (std::size_t steps = 1 + random.below(3); steps > 0; --steps) {
    const std::vector<Link>& kinases = proteins[target].kinases;
    if (!kinases.empty()) target = kinases[random.below(kinases.size())].source;
  }
  std::vector<Link>& feedbacks = proteins[target].feedbacks;
  if (target == source || std::ranges::count(feedbacks, source, &Link::source) > 0) return false;
  feedbacks.push_back({source, random.uniform(1.5, 5)});
  return true;
}

Cascade random_cascade(const KinaseOptions& options, std::uint64_t seed) {
  check(options);
  Random random(seed, for_network);
  Cascade cascade{.seed = seed, .proteins = std::vector<Protein>(options.proteins)};
  const std::vector<std::size_t> order = shuffled(options.proteins, random);
  for (std::size_t i = 0; i < order.size(); ++i) {
    cascade.proteins[order[i]] = random_protein(std::span(order).first(i), options, random);
    cascade.names.push_back(fmt::format("P{}", i + 1));
    if (i < options.ligands) {
      cascade.ligands.push_back(fmt::format("L{}", i + 1));
      cascade.receptors.push_back(order[i]);
    }
    if (i + options.hidden < order.size()) cascade.measured.push_back(i);
  }
  std::size_t wanted = options.kinetics == Kinetics::none ? 0 : options.feedbacks;
  for (std::size_t failures = 0; wanted > 0;) {
    if (try_feedback(cascade.proteins, random)) {
      --wanted;
    } else if (++failures > 1000 * options.proteins) {
      throw InputError("this network has no room for {} feedbacks", options.feedbacks);
    }
  }
  return cascade;
}

data::Network network_of(const Cascade& cascade) {
  data::Network network{.nodes = cascade.ligands};
  for (const std::size_t p : cascade.measured) network.nodes.push_back(cascade.names[p]);
  for (std::size_t p = 0; p < cascade.proteins.size(); ++p) {
    const auto add = [&](const auto& links, const auto& sources, int sign) {
      for (const Link& link : links) {
        network.edges.push_back(
            {.source = sources[link.source], .target = cascade.names[p], .sign = sign});
      }
    };
    add(cascade.proteins[p].ligands, cascade.ligands, 1);
    add(cascade.proteins[p].kinases, cascade.names, 1);
    add(cascade.proteins[p].feedbacks, cascade.names, -1);
  }
  return compress(network, network.nodes);
}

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
