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

  /// Changes `parameters`, and returns the log of the prior ratio times the Hastings ratio. Targets
  /// are chosen by their `suspicion`, or else alike. That choice is left out of the ratio.
  double propose(Parameters& parameters, Shift shift, std::span<const float> suspicion = {});
  /// The log of the chance that this suspicion gives the last proposal's choice of targets.
  double log_chance_of_targets(std::span<const float> suspicion) const;

  /// Each target's chance of being chosen to mend these many misses, of its own or of the nodes
  /// that follow it.
  std::vector<float> suspect(const Parameters& parameters, std::span<const float> misses) const;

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
  std::size_t choose(std::span<const float> chances);
  std::size_t choose_node(const Chances& chances) {
    return choose(std::span(chances).first(layout_.nodes));
  }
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
  /// Without repeats, and as they were drawn.
  std::vector<std::size_t> targets_, choices_;
  std::bitset<node_limit> is_target_;
};

}  // namespace sigweave::pbtn
