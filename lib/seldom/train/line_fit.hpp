#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "seldom/ensemble.hpp"
#include "seldom/levels.hpp"
#include "seldom/train/prior.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// Gives each line of a panel its own parameters on a member's network. They start from the common
/// ones, and leave them by as much as the line's data pay for: see `Freedom::anchor`.
class LineFitter {
 public:
  /// `panel` must outlive this. For a single line there is nothing to do.
  explicit LineFitter(const Problem& panel);

  /// Fills `member.lines`, and makes the member's error that of its lines.
  void operator()(const Ddn& ddn, Member& member) const;

 private:
  Member fit(const Problem& line, std::span<const double> weights, const Member& common) const;
  /// An edge buys fit in proportion to the square of its effect.
  std::vector<double> gains_of(const ode::Model& model, const Member& common) const;

  const Problem& panel_;
  std::vector<Problem> lines_;
  /// Each line's first experiment in the panel.
  std::vector<std::size_t> firsts_;
  std::vector<TruthTable> gates_;
  std::vector<Levels> levels_;
};

}  // namespace sigweave::seldom
