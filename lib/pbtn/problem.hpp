#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"

namespace sigweave::pbtn {

inline constexpr std::size_t node_limit = 128;

/// The state at which a treatment holds a node.
enum class State : std::int8_t { off = -1, free = 0, on = 1 };

/// The chance that a value shows the node on, less the chance that it shows it off: 1 or -1 for a
/// clear one, and 0 for a missing one.
using Reading = float;
inline bool says_on(Reading reading) { return reading > 0; }
inline bool says_off(Reading reading) { return reading < 0; }

enum class NodeKind {
  measured,
  /// Perturbed, but never measured.
  hidden,
  /// A measured node that is on whenever it is not knocked down. It is held like an input.
  receptor,
  /// A stimulus, or a drug without a known target.
  input
};

/// Binary time courses. A series is one replicate of one experiment.
struct Problem {
  /// The nodes that follow eq 1 come first; the rest are held in every series.
  std::vector<std::string> nodes;
  std::vector<NodeKind> kinds;
  std::vector<double> times;
  /// Nodes x series.
  Array2<State> held;
  /// For each time, nodes x series. A held node has no reading.
  std::vector<Array2<Reading>> readings;

  /// How many nodes follow eq 1.
  std::size_t targets() const;
  std::size_t series() const { return held.columns(); }
  std::size_t intervals() const { return times.size() - 1; }

  /// The state at which one combination of treatments holds each node.
  std::vector<State> hold(std::span<const data::Treatment> treatments,
                          std::span<const double> doses) const;
};

/// One series for each way of holding the nodes, with the mean readings of its replicates.
struct PooledProblem {
  Problem problem;
  /// How many series each stands for.
  std::vector<float> replicates;
};

PooledProblem pool_replicates(const Problem& problem);

enum class Receptors {
  /// A node that is never read as off is held on: the data say nothing of its causes.
  held,
  /// It follows eq 1 like any other.
  modelled
};

struct ProblemOptions {
  Receptors receptors = Receptors::held;
  /// Whether a value near its threshold counts for less than one far from it.
  bool graded = true;
};

/// `thresholds` has one value a signal, above which it is on. Throws InputError for data that the
/// model cannot take.
Problem make_problem(const data::Dataset& dataset, std::span<const double> thresholds,
                     const ProblemOptions& options = {});

}  // namespace sigweave::pbtn
