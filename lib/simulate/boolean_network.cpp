#include "simulate/boolean_network.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "base/statistics.hpp"
#include "simulate/experiment.hpp"

namespace sigweave::simulate {
namespace {

using Nodes = std::vector<std::size_t>;

class Simulator {
 public:
  Simulator(const data::Network& network, const BooleanOptions& options, Random& random)
      : names_(network.nodes),
        options_(options),
        random_(random),
        signs_(names_.size(), names_.size()),
        receptor_(names_.size(), !options.overexpress) {
    for (const data::Edge& edge : network.edges) {
      signs_(find(edge.target), find(edge.source)) = edge.sign < 0 ? -1 : 1;
      receptor_[find(edge.target)] = false;
    }
    choose_times();
    choose_signals();
  }

  data::Dataset run() {
    data::Dataset dataset;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      dataset.treatments.push_back(treatment_of(i));
      dataset.experiments.push_back(experiment({i}));
    }
    for (const std::vector<std::string>& combination : options_.combinations) {
      Nodes targets;
      for (const std::string& name : combination) targets.push_back(find(name));
      dataset.experiments.push_back(experiment(targets));
    }
    for (const std::size_t i : signals_) dataset.signals.push_back(names_[i]);
    return dataset;
  }

 private:
  std::size_t find(const std::string& name) const { return locate(names_, name, "node"); }
  bool is_stimulus(std::size_t i) const { return receptor_[i] && options_.receptors_as_stimuli; }

  data::Treatment treatment_of(std::size_t i) const {
    if (is_stimulus(i)) return {names_[i]};
    if (options_.overexpress) return {names_[i], data::TreatmentKind::overexpression, {names_[i]}};
    return {names_[i] + "i", data::TreatmentKind::inhibitor, {names_[i]}};
  }

  void choose_times() {
    times_ = options_.steps;
    std::erase(times_, 0);
    for (const double step : times_) {
      if (step < 0 || step > 1000 || step != std::floor(step)) {
        throw InputError("step {} is not a whole number from 0 to 1000", step);
      }
    }
    if (options_.kept_steps > 0 && options_.kept_steps < times_.size()) {
      random_.shuffle(times_);
      times_.resize(options_.kept_steps);
    }
    times_.push_back(0);
    std::ranges::sort(times_);
  }

  void choose_signals() {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!is_stimulus(i) && options_.measured.empty()) signals_.push_back(i);
    }
    for (const std::string& name : options_.measured) signals_.push_back(find(name));
    if (options_.hidden_count >= signals_.size()) throw InputError("every node would be hidden");
    for (std::size_t k = 0; k < options_.hidden_count; ++k) {
      signals_.erase(signals_.begin() + random_.below(signals_.size()));
    }
  }

  data::Experiment experiment(const Nodes& targets) {
    data::Experiment result;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const bool perturbed = std::ranges::contains(targets, i);
      result.doses.push_back(perturbed != is_stimulus(i) ? 1 : 0);
    }
    for (std::size_t r = 0; r < options_.replicates; ++r) {
      std::vector<bool> state = receptor_;
      for (int step = 0; step <= times_.back(); ++step, state = next(state)) {
        for (const std::size_t i : targets) state[i] = options_.overexpress;
        if (!std::ranges::contains(times_, step)) continue;
        data::Sample& sample = result.samples.emplace_back(data::Sample{double(step)});
        for (const std::size_t i : signals_) sample.values.push_back(read(state[i]));
      }
    }
    std::ranges::stable_sort(result.samples, {}, &data::Sample::time);
    return result;
  }

  std::vector<bool> next(const std::vector<bool>& state) {
    std::vector<bool> after = receptor_;
    for (std::size_t i = 0; i < state.size(); ++i) {
      if (receptor_[i]) continue;
      int drive = 0;
      for (std::size_t j = 0; j < state.size(); ++j) drive += state[j] ? signs_(i, j) : 0;
      after[i] = options_.rule == BooleanRule::majority
                     ? drive > 0
                     : random_.chance(logistic(10 * (drive - 0.25)));
    }
    return after;
  }

  double read(bool on) {
    on = on != random_.chance(options_.flipped);
    if (options_.rule == BooleanRule::stochastic) return on ? 1 : 0;
    // A scaled inverse chi-squared variance, and a mean that has a quarter of that variance.
    constexpr double freedom = 4.4;
    const double variance = freedom * options_.variance / (2 * random_.gamma(freedom / 2));
    return (on ? 0.95 : 0.6) + std::sqrt(1.25 * variance) * random_.normal();
  }

  const std::vector<std::string>& names_;
  const BooleanOptions& options_;
  Random& random_;
  /// Targets x sources.
  Array2<int> signs_;
  std::vector<bool> receptor_;
  std::vector<double> times_;
  Nodes signals_;
};

}  // namespace

data::Dataset simulate_boolean(const data::Network& network, const BooleanOptions& options,
                               Random& random) {
  constexpr std::size_t most_nodes = 256;
  if (network.nodes.size() > most_nodes) {
    throw InputError("{} nodes are over the limit of {}", network.nodes.size(), most_nodes);
  }
  return Simulator(network, options, random).run();
}

data::Network random_cascade(std::size_t nodes, double second_parent, Random& random) {
  data::Network network;
  for (std::size_t i = 0; i < nodes; ++i) {
    network.nodes.push_back(fmt::format("P{}", i + 1));
    if (i == 0) continue;
    const std::size_t first = random.below(i);
    network.edges.push_back(
        {.source = network.nodes[first], .target = network.nodes[i], .sign = 1});
    if (i == 1 || !random.chance(second_parent)) continue;
    const std::size_t second = (first + 1 + random.below(i - 1)) % i;
    network.edges.push_back({.source = network.nodes[second],
                             .target = network.nodes[i],
                             .sign = random.chance(0.25) ? -1 : 1});
  }
  return network;
}

}  // namespace sigweave::simulate
