#include "simulate/logic.hpp"

#include <algorithm>
#include <cstddef>

#include "base/error.hpp"
#include "ode/simulate.hpp"

namespace sigweave::simulate {
namespace {

// The nodes, then the stimuli.
std::vector<std::string> sources_of(const LogicNetwork& model) {
  std::vector<std::string> names(model.nodes.size());
  std::ranges::transform(model.nodes, names.begin(), &LogicNode::name);
  for (const LogicEdge& edge : model.edges) {
    if (!data::index_of(names, edge.source)) names.push_back(edge.source);
  }
  return names;
}

ode::Node compile(const LogicNode& node, const LogicNetwork& model,
                  std::span<const std::string> sources) {
  ode::Node compiled{.weights = {node.initial}, .tau = 1 / node.rate, .initial = node.initial};
  std::size_t all_true = 0;  // the corner where every term is 1
  for (const LogicEdge& edge : model.edges) {
    if (edge.target != node.name) continue;
    if (compiled.regulators.size() == ode::in_degree_limit) {
      throw InputError("the edges into '{}' are over the limit of {}", node.name,
                       ode::in_degree_limit);
    }
    if (edge.sign > 0) all_true |= std::size_t{1} << compiled.regulators.size();
    compiled.regulators.push_back({locate(sources, edge.source, "source"), edge.n, edge.k});
  }
  if (compiled.regulators.empty()) return compiled;
  const std::size_t corners = std::size_t{1} << compiled.regulators.size();
  compiled.weights.assign(corners, node.gate == Gate::any);
  compiled.weights[all_true] = 1;
  compiled.weights[all_true ^ (corners - 1)] = 0;
  return compiled;
}

ode::Course course_of(const data::Dataset& design, const data::Experiment& experiment,
                      std::span<const std::string> stimuli) {
  ode::Phase phase{.inputs = std::vector<double>(stimuli.size()), .doses = experiment.doses};
  for (std::size_t t = 0; t < design.treatments.size(); ++t) {
    const data::Treatment& treatment = design.treatments[t];
    if (experiment.doses[t] > 1) {
      throw InputError("a logic model takes doses up to 1, but '{}' has {}", treatment.name,
                       experiment.doses[t]);
    }
    if (!treatment.is_stimulus()) continue;
    phase.inputs[locate(stimuli, treatment.name, "stimulus")] = experiment.doses[t];
  }
  ode::Course course{.phases = {phase}};
  for (const data::Sample& sample : experiment.samples) course.times.push_back(sample.time);
  return course;
}

}  // namespace

data::Dataset run(const LogicNetwork& model, data::Dataset design, const Inhibition& inhibition) {
  const std::vector<std::string> sources = sources_of(model);
  const auto nodes = std::span(sources).first(model.nodes.size());
  for (const LogicEdge& edge : model.edges) locate(nodes, edge.target, "edge's target");

  ode::Model compiled;
  design.signals.clear();
  for (const LogicNode& node : model.nodes) {
    compiled.nodes.push_back(compile(node, model, sources));
    if (node.measured) design.signals.push_back(node.name);
  }
  for (std::size_t t = 0; t < design.treatments.size(); ++t) {
    for (const std::string& target : design.treatments[t].targets) {
      compiled.effects.push_back(
          {t, locate(nodes, target, "inhibitor's target"), inhibition.form, inhibition.strength});
    }
  }
  for (data::Experiment& experiment : design.experiments) {
    const ode::Course course =
        course_of(design, experiment, std::span(sources).subspan(nodes.size()));
    const auto states = ode::simulate(compiled, {&course, 1}, {.tolerance = 1e-9});
    if (!states) throw InputError("the logic model cannot be integrated");
    for (std::size_t row = 0; row < states->rows(); ++row) {
      std::vector<double>& values = experiment.samples[row].values;
      values.clear();
      for (std::size_t n = 0; n < nodes.size(); ++n) {
        if (model.nodes[n].measured) values.push_back((*states)(row, n));
      }
    }
  }
  return design;
}

data::Network measured_network(const LogicNetwork& model) {
  data::Network network{.nodes = sources_of(model)};
  for (const LogicNode& node : model.nodes) {
    if (!node.measured) std::erase(network.nodes, node.name);
  }
  for (const LogicEdge& edge : model.edges) {
    network.edges.push_back({.source = edge.source, .target = edge.target, .sign = edge.sign});
  }
  return compress(network, network.nodes);
}

}  // namespace sigweave::simulate
