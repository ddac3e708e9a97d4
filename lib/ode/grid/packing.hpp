#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ode/model.hpp"

namespace sigweave::ode {

/// How the grid shares its SIMD vectors among nodes. A pack is the few nodes that fill a vector,
/// each on a seat of adjacent lanes, a lane an experiment. Nodes are packed in order of in-degree,
/// whichever model they are from. A pack has the in-degree of its last node: the others get idle
/// edges, on which B does not depend.
struct Packing {
  /// A node of one of the models.
  struct Seat {
    std::size_t model = 0;
    std::size_t node = 0;
  };
  /// What a drug's effect multiplies or divides.
  struct Action {
    std::size_t drug = 0;
    std::size_t strength = 0;  ///< its place in the `ParameterTable`
    InhibitorForm form = InhibitorForm::production;
    std::size_t seat = 0;  ///< among the edges' seats for `activity`, and otherwise the nodes'
    /// The places of its curve's affinity and slope, unless that is straight.
    std::optional<std::pair<std::size_t, std::size_t>> curve = {};
  };
  /// An edge from a node to a node.
  struct Link {
    std::size_t edge_seat = 0;
    std::size_t source_seat = 0;
  };

  Packing(std::span<const Model> models, std::size_t seats_a_pack);

  std::size_t packs() const { return first_edge.size() - 1; }
  std::size_t edges() const { return first_edge.back(); }
  std::size_t degree(std::size_t pack) const { return first_edge[pack + 1] - first_edge[pack]; }

  /// The last pack's spare seats are left out.
  std::vector<Seat> seats;
  /// A pack, and one past the end. These count vectors.
  std::vector<std::size_t> first_edge{0};
  std::vector<std::size_t> first_weight{0};
  /// For each seat of each edge: a node's seat, or the number of seats in all packs plus an input.
  std::vector<std::size_t> sources;
  std::vector<Link> links;
  std::vector<Action> actions;
  /// For each seat of each vector of parameters: its place in the `ParameterTable`, or one past the
  /// table if it is idle. The vectors are every tau, every initial value, n, k, weight and, if any
  /// edge fades, fade.
  std::vector<std::uint32_t> places;
  std::size_t table_size = 0;
  bool fades = false;
};

}  // namespace sigweave::ode
