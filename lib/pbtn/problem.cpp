#include "pbtn/problem.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "pbtn/thresholds.hpp"

namespace sigweave::pbtn {
namespace {

using Row = std::vector<double>;

/// The rows of one experiment at one time. A copy of a continuous reading is not new evidence, so
/// it is blanked, and a row left empty is dropped.
std::vector<Row> replicates(const data::Experiment& experiment, double time,
                            const std::vector<bool>& binary) {
  std::vector<Row> rows;
  for (const data::Sample& sample : experiment.samples) {
    if (sample.time != time) continue;
    Row row = sample.values;
    for (std::size_t s = 0; s < row.size(); ++s) {
      const auto same = [&](const Row& earlier) { return earlier[s] == row[s]; };
      if (!binary[s] && std::ranges::any_of(rows, same)) row[s] = missing;
    }
    if (!std::ranges::all_of(row, is_missing)) rows.push_back(std::move(row));
  }
  return rows;
}

struct Series {
  const data::Experiment* experiment = nullptr;
  /// A row a time; empty where this replicate has none.
  std::vector<Row> rows;
};

/// Joins the r-th replicate of each time. Starting rows are reused when there are too few.
std::vector<Series> split_into_series(const data::Dataset& dataset, std::span<const double> times) {
  std::vector<bool> binary;
  binary.reserve(dataset.signals.size());
  for (std::size_t s = 0; s < dataset.signals.size(); ++s) binary.push_back(is_binary(dataset, s));
  std::vector<Series> all;
  for (const data::Experiment& experiment : dataset.experiments) {
    const std::vector<Row> starts = replicates(experiment, times[0], binary);
    const std::size_t first = all.size();
    for (std::size_t t = 1; t < times.size(); ++t) {
      std::vector<Row> rows = replicates(experiment, times[t], binary);
      for (std::size_t r = 0; r < rows.size(); ++r) {
        if (first + r == all.size()) {
          all.push_back({&experiment, std::vector<Row>(times.size())});
          if (!starts.empty()) all.back().rows[0] = starts[r % starts.size()];
        }
        all[first + r].rows[t] = std::move(rows[r]);
      }
    }
  }
  return all;
}

bool acts_as_input(const data::Treatment& treatment) {
  return treatment.is_stimulus() ||
         (treatment.targets.empty() && treatment.inhibiting_sites.empty());
}

struct Node {
  std::string name;
  NodeKind kind;
};

/// Signals, then the perturbed nodes and the inputs that are not signals.
std::vector<Node> list_nodes(const data::Dataset& dataset) {
  std::vector<Node> nodes;
  const auto add = [&](const std::string& name, NodeKind kind) {
    if (std::ranges::find(nodes, name, &Node::name) == nodes.end()) nodes.push_back({name, kind});
  };
  for (const std::string& signal : dataset.signals) add(signal, NodeKind::measured);
  for (const data::Treatment& treatment : dataset.treatments) {
    if (acts_as_input(treatment)) add(treatment.name, NodeKind::input);
  }
  for (const data::Treatment& treatment : dataset.treatments) {
    for (const std::string& target : treatment.targets) add(target, NodeKind::hidden);
  }
  if (nodes.size() > node_limit) {
    throw InputError("the data have {} nodes, which is over D-PBTN's limit of {}", nodes.size(),
                     node_limit);
  }
  return nodes;
}

Problem assemble(std::vector<Node> nodes, const data::Dataset& dataset,
                 std::span<const Grading> gradings, const std::vector<Series>& all) {
  std::ranges::stable_sort(nodes, {}, &Node::kind);
  Problem problem{.times = dataset.times(), .held = {nodes.size(), all.size()}};
  for (const Node& node : nodes) {
    problem.nodes.push_back(node.name);
    problem.kinds.push_back(node.kind);
  }
  problem.readings.assign(problem.times.size(), {nodes.size(), all.size()});
  for (std::size_t k = 0; k < all.size(); ++k) {
    const std::vector<State> held = problem.hold(dataset.treatments, all[k].experiment->doses);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      problem.held(i, k) = held[i];
      const auto signal = data::index_of(dataset.signals, nodes[i].name);
      if (!signal || held[i] != State::free) continue;
      for (std::size_t t = 0; t < problem.times.size(); ++t) {
        const Row& row = all[k].rows[t];
        if (row.empty() || is_missing(row[*signal])) continue;
        problem.readings[t](i, k) = gradings[*signal].read(row[*signal]);
      }
    }
  }
  return problem;
}

bool was_read(bool (*says)(Reading), std::span<const Array2<Reading>> readings, std::size_t node) {
  return std::ranges::any_of(
      readings, [&](const auto& table) { return std::ranges::any_of(table.row(node), says); });
}

void classify(std::vector<Node>& nodes, const Problem& problem, Receptors receptors) {
  const std::span readings(problem.readings);
  for (Node& node : nodes) {
    const std::size_t i = *data::index_of(problem.nodes, node.name);
    if (node.kind != NodeKind::measured || was_read(says_off, readings, i)) continue;
    if (!was_read(says_on, readings, i)) {
      node.kind = NodeKind::hidden;
    } else if (receptors == Receptors::held && was_read(says_on, readings.first(1), i)) {
      node.kind = NodeKind::receptor;
    }
  }
}

}  // namespace

std::size_t Problem::targets() const {
  return std::ranges::count_if(kinds, [](NodeKind kind) { return kind < NodeKind::receptor; });
}

std::vector<State> Problem::hold(std::span<const data::Treatment> treatments,
                                 std::span<const double> doses) const {
  std::vector<State> states(nodes.size(), State::free);
  for (std::size_t i = targets(); i < nodes.size(); ++i) {
    states[i] = kinds[i] == NodeKind::receptor ? State::on : State::off;
  }
  const auto find = [&](const std::string& name, const data::Treatment& treatment) {
    if (const auto node = data::index_of(nodes, name)) return *node;
    throw InputError("treatment {} acts on {}, which is not a node of the network", treatment.name,
                     name);
  };
  for (std::size_t c = 0; c < treatments.size(); ++c) {
    if (doses[c] > 0 && acts_as_input(treatments[c])) {
      states[find(treatments[c].name, treatments[c])] = State::on;
    }
  }
  std::vector<const data::Treatment*> holder(nodes.size());
  for (std::size_t c = 0; c < treatments.size(); ++c) {
    const data::Treatment& treatment = treatments[c];
    if (doses[c] <= 0 || acts_as_input(treatment)) continue;
    for (const std::string& target : treatment.targets) {
      const std::size_t i = find(target, treatment);
      if (holder[i] != nullptr && holder[i]->kind != treatment.kind) {
        throw InputError("{} is both knocked down and overexpressed in one experiment", target);
      }
      holder[i] = &treatment;
      states[i] = treatment.is_inhibitor() ? State::off : State::on;
    }
    for (const std::string& site : treatment.inhibiting_sites)
      states[find(site, treatment)] = State::on;
  }
  return states;
}

Problem make_problem(const data::Dataset& dataset, std::span<const double> thresholds,
                     const ProblemOptions& options) {
  std::vector<Node> nodes = list_nodes(dataset);
  const std::vector<double> times = dataset.times();
  if (times.size() < 2) {
    throw InputError("the data have a single time point; D-PBTN needs at least two");
  }
  const std::vector<Series> all = split_into_series(dataset, times);
  if (all.empty()) throw InputError("the data have no reading after their first time point");
  std::vector<Grading> gradings;
  gradings.reserve(thresholds.size());
  for (std::size_t s = 0; s < thresholds.size(); ++s) {
    gradings.push_back(options.graded ? grade(dataset.measured_values(s), thresholds[s])
                                      : Grading{thresholds[s]});
  }
  classify(nodes, assemble(nodes, dataset, gradings, all), options.receptors);
  Problem problem = assemble(nodes, dataset, gradings, all);
  if (problem.kinds[0] != NodeKind::measured || nodes.size() < 2) {
    throw InputError(
        "there is no network to infer: it needs two nodes, one of which is read as off");
  }
  return problem;
}

PooledProblem pool_replicates(const Problem& problem) {
  const std::size_t nodes = problem.held.rows();
  std::map<std::vector<State>, std::vector<std::size_t>> groups;
  for (std::size_t k = 0; k < problem.series(); ++k) {
    std::vector<State> held(nodes);
    for (std::size_t i = 0; i < nodes; ++i) held[i] = problem.held(i, k);
    groups[held].push_back(k);
  }
  Problem pooled{problem.nodes, problem.kinds, problem.times, {nodes, groups.size()}};
  pooled.readings.assign(problem.readings.size(), {nodes, groups.size()});
  std::vector<float> replicates;
  for (const auto& [held, members] : groups) {
    const std::size_t group = replicates.size();
    replicates.push_back(static_cast<float>(members.size()));
    for (std::size_t i = 0; i < nodes; ++i) {
      pooled.held(i, group) = held[i];
      for (std::size_t t = 0; t < problem.readings.size(); ++t) {
        Reading& mean = pooled.readings[t](i, group);
        for (const std::size_t k : members) mean += problem.readings[t](i, k);
        mean /= replicates.back();
      }
    }
  }
  return {std::move(pooled), std::move(replicates)};
}

}  // namespace sigweave::pbtn
