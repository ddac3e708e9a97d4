#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "pbtn/dice.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

/// Whether what lies below a target comes to happen a step later, or a step earlier.
enum class Shift { later, earlier };

inline Shift opposite(Shift shift) { return shift == Shift::later ? Shift::earlier : Shift::later; }

/// Proposes other parents for a few targets, such as change the network's timing. The reverse of a
/// proposal is one with the opposite shift.
class Rewiring {
 public:
  Rewiring(const Model& model, double receptor_favour, Dice& dice);

  /// Changes `parameters`, and returns the log of the prior ratio times the Hastings ratio.
  double propose(Parameters& parameters, Shift shift);

 private:
  /// For each node, its chance of being chosen. They may add up to less than 1.
  using Chances = std::array<float, node_limit>;

  std::span<float> incoming(std::size_t target) const {
    return parameters_.subspan(layout_.weight(0, target), layout_.nodes);
  }
  bool is_free(std::size_t source, std::size_t target) const {
    return source < layout_.nodes && (source != target || model_.options().self_edges);
  }
  double set(std::size_t source, std::size_t target, float weight);
  double chance_as_parent(std::size_t source, std::size_t target) const;
  void find_neighbours(std::size_t node, Shift shift, Chances& chances) const;
  std::size_t choose(const Chances& chances);
  float take(Chances& chances, std::size_t node) const;

  double rewire(std::size_t target, Shift shift);
  double slide(std::size_t target, Shift shift);
  double split(std::size_t target, int heirs);
  double merge(std::size_t target, int heirs);
  double change_role(std::size_t target);
  double toggle(std::size_t target);
  double rescale(std::size_t target, Shift shift);
  double strengthen(std::size_t source, std::size_t target, double mean_drive);
  double weaken(std::size_t source, std::size_t target, double mean_drive);
  double log_odds_of_strengthening(std::size_t source, std::size_t target, double mean_drive) const;

  const Model& model_;
  const Layout& layout_;
  double receptor_favour_;
  Dice& dice_;
  float gamma_;
  std::span<float> parameters_;
  std::vector<std::size_t> targets_;
  std::bitset<node_limit> is_target_;
};

}  // namespace sigweave::pbtn
