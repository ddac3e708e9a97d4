#include "seldom/train/prior.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/error.hpp"
#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

/// A regulator's name may be a state's, an input's, or that of a column of a dose series.
std::optional<std::size_t> regulator_named(const Frame& frame, const data::Dataset& data,
                                           const std::string& name) {
  if (const auto source = frame.source_of(name)) return source;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const int input = frame.cues[t].input;
    if (data.treatments[t].name != name || input < 0) continue;
    return frame.states.size() + static_cast<std::size_t>(input);
  }
  return std::nullopt;
}

/// The regulators that must be on, and those that must be off, as bits of a corner.
struct Conjunction {
  std::size_t on = 0;
  std::size_t off = 0;
};

KnownGate gate_into(const Problem& problem, const std::string& target) {
  KnownGate gate;
  std::map<int, Conjunction> terms;
  int single = 0;
  bool all_signed = true;
  const auto add = [&](std::size_t source, int sign, int and_gate) {
    const auto position = std::ranges::find(gate.sources, source) - gate.sources.begin();
    if (position == std::ssize(gate.sources)) gate.sources.push_back(source);
    if (gate.sources.size() > ode::in_degree_limit) {
      throw InputError("--network: the regulators of '{}' are over the limit of {}", target,
                       ode::in_degree_limit);
    }
    Conjunction& term = terms[and_gate != 0 ? and_gate : --single];
    (sign > 0 ? term.on : term.off) |= std::size_t{1} << position;
    all_signed = all_signed && sign != 0;
  };
  // A stimulus that is also measured drives its own readout.
  if (const auto input = data::index_of(problem.frame.inputs, target)) {
    add(problem.frame.states.size() + *input, 1, 0);
  }
  for (const data::Edge& edge : problem.settings.network->edges) {
    if (edge.target != target) continue;
    if (const auto source = regulator_named(problem.frame, problem.data, edge.source))
      add(*source, edge.sign, edge.gate);
  }
  if (terms.empty() || !all_signed) return gate;
  for (std::size_t corner = 0; corner < std::size_t{1} << gate.sources.size(); ++corner) {
    gate.table.push_back(std::ranges::any_of(terms, [&](const auto& term) {
      return (corner & term.second.on) == term.second.on && (corner & term.second.off) == 0;
    }));
  }
  return gate;
}

}  // namespace

std::vector<double> edge_supports(const data::Network& prior) {
  double largest = 0;
  for (const data::Edge& edge : prior.edges) largest = std::max(largest, edge.score);
  std::vector<double> supports;
  supports.reserve(prior.edges.size());
  for (const data::Edge& edge : prior.edges)
    supports.push_back(edge.score > 0 ? square(edge.score / largest) : 0);
  return supports;
}

Matrix prior_support(const Frame& frame, const data::Dataset& data, const data::Network& prior) {
  Matrix support(frame.sources(), frame.states.size());
  for (const auto& [edge, own] : std::views::zip(prior.edges, edge_supports(prior))) {
    const auto source = regulator_named(frame, data, edge.source);
    const auto target = data::index_of(frame.states, edge.target);
    if (source && target) support(*source, *target) = std::max(support(*source, *target), own);
  }
  return support;
}

Matrix prior_signs(const Problem& problem) {
  const Frame& frame = problem.frame;
  Matrix signs(frame.sources(), frame.states.size(), missing);
  for (const data::Edge& edge : problem.settings.prior.edges) {
    const auto source = regulator_named(frame, problem.data, edge.source);
    const auto target = data::index_of(frame.states, edge.target);
    if (!source || !target) continue;
    double& sign = signs(*source, *target);
    sign = is_missing(sign) || sign == edge.sign ? edge.sign : 0;
  }
  std::ranges::replace_if(signs.flat(), is_missing, 0);
  return signs;
}

std::vector<KnownGate> known_gates(const Problem& problem) {
  std::vector<KnownGate> gates;
  gates.reserve(problem.frame.states.size());
  for (const std::string& state : problem.frame.states) gates.push_back(gate_into(problem, state));
  return gates;
}

std::vector<TruthTable> truth_tables(const Problem& problem) {
  std::vector<TruthTable> tables;
  for (KnownGate& gate : known_gates(problem)) tables.push_back(std::move(gate.table));
  return tables;
}

}  // namespace sigweave::seldom
