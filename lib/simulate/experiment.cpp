#include "simulate/experiment.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "data/nearest.hpp"

namespace sigweave::simulate {
namespace {

data::Dataset noisy(data::Dataset exact, const Noise& noise, std::size_t replicates,
                    Random& random) {
  for (data::Experiment& experiment : exact.experiments) {
    for (const data::Sample& sample : std::exchange(experiment.samples, {})) {
      experiment.samples.insert(experiment.samples.end(), replicates, sample);
    }
    for (data::Sample& sample : experiment.samples) {
      for (double& value : sample.values) {
        value *= std::exp(noise.log_normal * random.normal());
        value += noise.additive * random.normal();
      }
    }
  }
  return exact;
}

void misload(data::Dataset& dataset, double spread, Random& random) {
  for (data::Experiment& experiment : dataset.experiments) {
    for (data::Sample& sample : experiment.samples) {
      const double loaded = std::exp(spread * random.normal());
      for (double& value : sample.values) value *= loaded;
    }
  }
}

void spoil(data::Dataset& dataset, double share, Random& random) {
  for (data::Experiment& experiment : dataset.experiments) {
    for (data::Sample& sample : experiment.samples) {
      for (double& value : sample.values) {
        const double factor = log_uniform(random, 5, 100);
        const bool too_high = random.chance(0.5);
        if (random.chance(share)) value *= too_high ? factor : 1 / factor;
      }
    }
  }
}

}  // namespace

void measure(Study& study, const Noise& noise, std::size_t replicates, Random& random) {
  study.training = noisy(std::move(study.training), noise, replicates, random);
  study.test = noisy(study.exact_test, noise, replicates, random);
  if (noise.loading == 0 && noise.outliers == 0) return;
  // A stream for each, so that turning one on changes nothing else.
  const std::uint64_t seed = random.bits();
  Random loading(seed, 0), outliers(seed, 1);
  misload(study.training, noise.loading, loading);
  misload(study.test, noise.loading, loading);
  spoil(study.training, noise.outliers, outliers);
}

double log_uniform(Random& random, double low, double high) {
  return low * std::pow(high / low, random.uniform());
}

data::Network compress(const data::Network& network, std::span<const std::string> measured) {
  std::map<std::string, std::vector<const data::Edge*>> outgoing;
  for (const data::Edge& edge : network.edges) outgoing[edge.source].push_back(&edge);
  const std::set<std::string> kept(measured.begin(), measured.end());

  data::Network compressed{.nodes = {measured.begin(), measured.end()}};
  for (const std::string& source : measured) {
    using Arrival = std::pair<std::string, int>;  // a node, and the sign of a path to it
    std::set<Arrival> reached;
    for (std::vector<Arrival> pending{{source, 1}}; !pending.empty();) {
      const auto [node, sign] = pending.back();
      pending.pop_back();
      for (const data::Edge* edge : outgoing[node]) {
        const Arrival next{edge->target, sign * edge->sign};
        if (reached.insert(next).second && !kept.contains(next.first)) pending.push_back(next);
      }
    }
    std::map<std::string, int> signs;
    for (const auto& [node, sign] : reached) {
      if (kept.contains(node) && node != source) signs[node] += sign;
    }
    for (const auto& [target, sign] : signs) {
      compressed.edges.push_back({.source = source, .target = target, .sign = sign});
    }
  }
  return compressed;
}

double unblocked(double strength, double dose) { return std::max(1 - strength * dose, 0.0); }

std::vector<double> uninhibited(const data::Dataset& design, const data::Experiment& experiment,
                                std::span<const std::string> nodes, double strength) {
  std::vector<double> working(nodes.size(), 1);
  for (std::size_t t = 0; t < design.treatments.size(); ++t) {
    if (!design.treatments[t].is_inhibitor()) continue;
    for (const std::string& target : design.treatments[t].targets) {
      working[locate(nodes, target, "inhibitor's target")] *=
          unblocked(strength, experiment.doses[t]);
    }
  }
  return working;
}

std::size_t locate(std::span<const std::string> names, const std::string& name, const char* role) {
  const auto index = data::index_of(names, name);
  if (!index) {
    throw InputError("the {} '{}' is not in the model, which has {}", role, name,
                     data::listed_nearest(name, names));
  }
  return *index;
}

void sample_states(ode::Cvode& solver, data::Experiment& experiment,
                   std::span<const std::size_t> measured) {
  solver.restart(0);
  double now = 0;
  for (data::Sample& sample : experiment.samples) {
    if (sample.time > now && !solver.advance(sample.time)) {
      throw InputError("the model cannot be integrated up to time {}", sample.time);
    }
    now = sample.time;
    sample.values.clear();
    // The solver may undershoot 0 by its tolerance.
    for (const std::size_t i : measured) sample.values.push_back(std::max(solver.state()[i], 0.0));
  }
}

}  // namespace sigweave::simulate
