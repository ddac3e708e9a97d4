#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/parameters.hpp"
#include "seldom/train/prior.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// Which parameters are searched, beside every tau, n, k, fade and weight, and the initial values
/// that the data leave open.
struct Freedom {
  bool strengths = true;
  /// A node, or none at all. A node with a table has one low and one high weight.
  std::span<const TruthTable> gates = {};
  /// What the models add to the whole model's numbers for the sources.
  std::size_t source_shift = 0;
  /// Whether the models are a line's. The prior is then `Recipe::Panel`'s, about where they start
  /// or, for one model, about another on its network.
  bool departs = false;
  const ode::Model* anchor = nullptr;

  bool is_gated(std::size_t node) const { return !gates.empty() && !gates[node].empty(); }
};

/// Unbounded coordinates for the parameters of one or several models, with a normal prior on each.
/// A bounded parameter is the logistic of its coordinate, stretched over its range. The logits of
/// a node's weights are its mean, main effects and interactions, so a corner that no experiment
/// reaches is extrapolated from the others. Points have the shape of the `ode::ParameterTable`.
class Coordinates {
 public:
  /// Node i of model m is the state first_states[m] + i.
  Coordinates(const Problem& problem, std::span<const ode::Model> models,
              std::span<const std::size_t> first_states, const Freedom& freedom);

  const ode::ParameterTable& table() const { return table_; }
  /// Of each coordinate's prior.
  std::span<const float> precisions() const { return precision_; }
  /// Where the models stand. Call it before any `move_to`.
  std::vector<float> start() const { return coordinates_of(parameters_); }
  /// The parameters at a point. They last until the next call.
  std::span<const float> move_to(std::span<const float> point);
  /// Gives the models the parameters of the last `move_to`.
  void write_to(std::span<ode::Model> models) const;

  /// At the last `move_to`: turns `slopes`, each loss's derivatives by the parameters, into those
  /// of loss_scale * loss + prior by the coordinates. Adds the prior, -2 log density, to `values`.
  void pull_back(std::span<const float> point, std::span<const float> loss_scales,
                 std::span<float> slopes, std::span<double> values) const;

 private:
  /// Where a node's weights start in the table.
  struct Weights {
    std::size_t first;
    std::size_t corners;
    const TruthTable* gate;
  };

  std::vector<float> coordinates_of(std::vector<float> parameters) const;
  void set_free(std::size_t place, Range range, Normal prior);
  void set_free(std::size_t place, const Latitude& latitude);
  /// Where a node's weights start in the table, and the state that it stands for.
  struct Seat {
    std::size_t first_weight, state;
  };
  /// An edge to which the prior gives a sign is expected to have an effect of that sign.
  void expect_effects(const Problem& problem, const ode::Node& node, Seat seat,
                      const Freedom& freedom);
  void set_drugs_free(const Problem& problem, const ode::Model& model, std::size_t column);
  void set_weights_free(const Weights& weights, std::size_t model, const Recipe::Priors& priors);

  ode::ParameterTable table_;
  std::vector<Weights> weights_;
  /// parameter = lower + width * logistic(logit), exponentiated for the positive ones. A parameter
  /// that is held has no width, and a coordinate that is not used has no precision.
  std::vector<float> lower_, width_, centre_, precision_;
  /// The prior's degrees of freedom; 0 for a normal one.
  float tails_ = 0;
  std::vector<float> parameters_;
  /// d parameter / d logit
  std::vector<float> stretch_;
};

}  // namespace sigweave::seldom
