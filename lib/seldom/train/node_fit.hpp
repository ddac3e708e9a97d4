#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/grid_fit.hpp"
#include "seldom/train/line_parts.hpp"
#include "seldom/train/problem.hpp"
#include "seldom/train/shortlist.hpp"

namespace sigweave::seldom {

/// A list a node.
using Candidates = std::vector<std::vector<Candidate>>;

/// One node's regulators and parameters, fitted alone.
struct NodeFit {
  /// They include its regulators.
  std::vector<Candidate> candidates;
  /// A model of one node. The node is source 0, and the whole model's source s is source s + 1.
  /// Its cost is -2 log posterior plus its regulators' prices.
  Attempt best;

  std::size_t in_degree() const { return best.model.nodes[0].regulators.size(); }
  /// In the whole model's numbering, as are the effects that touch it or its regulators.
  std::size_t source(std::size_t position) const;
  ode::Node node() const;
  std::vector<ode::Effect> effects() const;
};

/// How far a node grows.
struct Growth {
  /// With this many regulators it takes only inputs that clearly pay, up to `extra_inputs`.
  std::size_t in_degree = ode::in_degree_limit;
  std::size_t extra_inputs = 0;
  /// Up to this many, a node that is far from its noise takes any that improves the fit.
  std::size_t patient_degree = 0;
};

/// Chooses nodes' regulators by cost, while these follow given courses. The nodes are independent,
/// but take each step together, so that their fits fill the SIMD lanes.
class NodeFitter {
 public:
  struct Task {
    const Problem& problem;
    /// From `driven_by`.
    const ode::Grid& driven;
    const ode::Readings& readings;
    /// The whole model's, at the strengths to start from.
    std::vector<ode::Effect> effects;
    bool fits_strengths = false;
  };

  explicit NodeFitter(Task task);

  const Recipe& recipe() const { return task_.problem.recipe(); }
  Recipe::Prices prices() const { return task_.problem.prices(); }

  /// Refits each node of `model`.
  std::vector<NodeFit> start(const ode::Model& model, Candidates candidates) const;
  /// Adds the best candidate for as long as one is worth its price.
  void grow(std::span<NodeFit> fits, Growth growth) const;
  /// Drops the weakest regulator for as long as one is not worth its price. Returns, for each fit,
  /// the gain of each regulator that stays: the cost of doing without it, for each reading.
  std::vector<std::vector<double>> prune(std::span<NodeFit> fits) const;
  /// Strikes a regulator of each fit off its candidates, and lets the best other take its place.
  void replace(std::span<NodeFit> fits, std::span<const std::size_t> positions) const;

  /// The weighted mean square residual, at least 1: how far the fit is from the noise.
  double misfit(const NodeFit& fit) const;
  /// Whether B rises with each regulator.
  std::vector<bool> activations(const NodeFit& fit) const;

 private:
  /// The attempts that compete to be a fit's next best.
  struct Field {
    NodeFit* fit;
    std::vector<Attempt> attempts = {};
  };

  /// Weeding may use a part of the experiments, and fits a panel's lines as one.
  enum class Pass { weeding, full };

  void run(std::span<Field> fields, std::size_t evaluations, Pass pass = Pass::full) const;
  void refit(std::span<NodeFit* const> fits) const;
  std::vector<Candidate> shortlist(const NodeFit& fit, std::size_t length, Growth growth) const;
  /// Returns those that grew.
  std::vector<NodeFit*> add_best(std::span<NodeFit* const> fits, std::size_t entrants,
                                 Growth growth = {}) const;
  /// Not yet fitted.
  Attempt without(const NodeFit& fit, std::size_t position) const;
  void update_effects(Attempt& attempt) const;
  double mean_hill(const ode::Regulator& regulator) const;

  Task task_;
  GridData data_ = weighted_experiments(task_.driven, task_.readings);
  std::optional<GridData> weeding_;
  LineParts lines_{task_.problem, task_.driven, task_.readings};
  std::vector<float> ages_ = ode::ages_of(data_.grid);
  Shortlist shortlist_{task_.problem, data_.grid, data_.readings, task_.effects};
};

}  // namespace sigweave::seldom
