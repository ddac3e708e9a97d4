#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "data/dataset.hpp"
#include "ode/model.hpp"
#include "seldom/blend.hpp"
#include "seldom/frame.hpp"
#include "seldom/settings.hpp"

namespace sigweave::seldom {

/// One trained and reduced model. Its errors come from CVODE.
struct Member {
  std::size_t index = 0;
  ode::Model model;
  /// The fit that each edge buys, node after node; 1 in the paper protocol.
  std::vector<double> gains;
  /// Eq 10 over the training readings, in the data's units.
  double rmse = 0;
  double aic = 0;
  double unreduced_rmse = 0;
  std::size_t unreduced_edges = 0;
  /// What it was not trained on: a place in `Frame::bags`, or -1.
  int bag = -1;
  /// In a panel, `model` has the common parameters, and these each line's own on its network.
  std::vector<Member> lines = {};

  bool operator==(const Member&) const = default;
};

/// A run's result: all that networks and predictions need.
struct Ensemble {
  Recipe recipe;
  data::Dataset data;
  Frame frame;
  /// Sorted by index.
  std::vector<Member> members;
  /// Whether `Settings::network` fixed the edges.
  bool constrained = false;
  /// Unset until all members are trained, in the paper protocol, and in a panel.
  std::optional<Blend> blend = {};
  /// A finished panel's. It predicts nothing as a whole: see panel.hpp.
  std::vector<Blend> line_blends = {};
  /// That network, or else `Settings::prior`.
  data::Network known = {};

  /// The same run, for a part of the members to be put in.
  Ensemble without_members() const {
    return {recipe, data, frame, {}, constrained, blend, {}, known};
  }
  /// One a line, or none.
  void set_blends(std::vector<Blend> blends);
  /// Throws InputError if there is none of that index.
  const Member& member(std::size_t index) const;
};

}  // namespace sigweave::seldom
