#include "simulate/kinase_network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/error.hpp"

namespace sigweave::simulate {
namespace {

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
  std::vector<Protein> proteins;
  std::vector<std::string> names;
  std::vector<std::string> ligands;
  std::vector<std::size_t> measured;
};

double log_uniform(Random& random, double low, double high) {
  return low * std::pow(high / low, random.uniform());
}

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
  if (options.max_kinases == 0 || options.ligand_combinations == 0) {
    throw InputError("at least one kinase a protein and one ligand combination are needed");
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

Cascade random_cascade(const KinaseOptions& options, Random& random) {
  Cascade cascade{.proteins = std::vector<Protein>(options.proteins)};
  const std::vector<std::size_t> order = shuffled(options.proteins, random);
  for (std::size_t i = 0; i < order.size(); ++i) {
    cascade.proteins[order[i]] = random_protein(std::span(order).first(i), options, random);
    cascade.names.push_back(fmt::format("P{}", i + 1));
    if (i < options.ligands) cascade.ligands.push_back(fmt::format("L{}", i + 1));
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

// The state is each protein's active share, then with two sites its half-way share.
class Cell {
 public:
  Cell(const Cascade& cascade, const KinaseOptions& options)
      : cascade_(cascade),
        options_(options),
        doses_(options.ligands),
        working_(options.proteins, 1),
        solver_({(options.kinetics == Kinetics::two_site ? 2 : 1) * options.proteins,
                 [this](const double* x, double* dx) { derivative(x, dx); }},
                {.method = ode::Method::adams, .absolute_tolerance = 1e-9, .max_steps = 10000000}) {
    constexpr double long_enough = 1000;
    std::ranges::fill(solver_.state(), 0);
    wait(long_enough);
    resting_.assign(solver_.state().begin(), solver_.state().end());
  }

  data::Dataset run(data::Dataset design) {
    design.signals.clear();
    for (const std::size_t p : cascade_.measured) design.signals.push_back(cascade_.names[p]);
    for (data::Experiment& experiment : design.experiments) {
      std::ranges::copy(resting_, solver_.state().begin());
      working_ = uninhibited(design, experiment, cascade_.names, options_.inhibition.strength);
      std::ranges::fill(doses_, 0);
      wait(options_.pre_incubation);
      for (std::size_t t = 0; t < design.treatments.size(); ++t) {
        if (!design.treatments[t].is_stimulus()) continue;
        doses_[locate(cascade_.ligands, design.treatments[t].name, "ligand")] = experiment.doses[t];
      }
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
    for (std::size_t p = 0; p < n; ++p) {
      const Protein& protein = cascade_.proteins[p];
      const double speed = protein.speed * left(ode::InhibitorForm::rate, p);
      double u = protein.basal + drive(protein.kinases, state);
      for (const auto [ligand, weight] : protein.ligands) u += weight * doses_[ligand];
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
  std::vector<double> working_;
  std::vector<double> resting_;
  ode::Cvode solver_;
};

std::vector<std::vector<double>> ligand_doses(const KinaseOptions& options, Random& random) {
  std::vector doses(options.ligand_combinations, std::vector<double>(options.ligands));
  for (std::size_t c = 0; c < doses.size(); ++c) {
    if (c < options.ligands) {
      doses[c][c] = 1;
    } else if (c == options.ligands && c > 1) {
      std::ranges::fill(doses[c], 1);
    } else {
      for (double& dose : doses[c]) dose = std::round(random.uniform() * 1e4) / 1e4;
    }
  }
  return doses;
}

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

// Every ligand combination under no inhibitor, then under each.
data::Dataset design_of(const Cascade& cascade, std::span<const std::size_t> targets,
                        const std::vector<std::vector<double>>& combinations,
                        const std::vector<double>& times) {
  data::Dataset design;
  for (const std::string& ligand : cascade.ligands) design.treatments.push_back({ligand});
  for (const std::size_t p : targets) {
    design.treatments.push_back(
        {cascade.names[p] + "i", data::TreatmentKind::inhibitor, {cascade.names[p]}});
  }
  for (std::size_t drug = 0; drug <= targets.size(); ++drug) {
    for (const std::vector<double>& doses : combinations) {
      data::Experiment& experiment = design.experiments.emplace_back(data::Experiment{doses});
      for (std::size_t d = 1; d <= targets.size(); ++d) experiment.doses.push_back(d == drug);
      for (const double time : times) experiment.samples.push_back({time});
    }
  }
  return design;
}

}  // namespace

Study kinase_study(const KinaseOptions& options, std::uint64_t seed) {
  check(options);
  // Separate streams: one seed keeps its network under another design, and that under other noise.
  Random structure(seed, 0), design(seed, 1), noise(seed, 2);
  const Cascade cascade = random_cascade(options, structure);
  std::vector<std::size_t> targets = drug_targets(cascade, design);
  targets.resize(options.training_inhibitors + options.test_inhibitors);
  design.shuffle(targets);
  const auto combinations = ligand_doses(options, design);

  Cell cell(cascade, options);
  const auto run = [&](std::span<const std::size_t> inhibited) {
    return cell.run(design_of(cascade, inhibited, combinations, options.times));
  };
  Study study{.training = run(std::span(targets).first(options.training_inhibitors)),
              .exact_test = run(std::span(targets).last(options.test_inhibitors)),
              .truth = network_of(cascade)};
  auto& tests = study.exact_test.experiments;
  tests.erase(tests.begin(), tests.begin() + std::ssize(combinations));  // the control is not new
  measure(study, options.noise, options.replicates, noise);
  return study;
}

data::Dataset run(const KinaseOptions& options, std::uint64_t seed, data::Dataset design) {
  check(options);
  Random structure(seed, 0);
  const Cascade cascade = random_cascade(options, structure);
  return Cell(cascade, options).run(std::move(design));
}

}  // namespace sigweave::simulate
