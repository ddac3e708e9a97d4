#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/grid.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// A source that may regulate a node, and the fit that it must buy, in chi-squared.
struct Candidate {
  std::size_t source = 0;
  double price = 0;
  /// An input may be a candidate twice: as it lasts, and as it fades.
  bool fades = false;
  /// The prior's sign, if it has one. An edge of the other sign pays back the prior's discount.
  int sign = 0;
  double discount = 0;

  bool operator==(const Candidate&) const = default;
};

/// Ranks a node's candidates for a hundredth of the cost of fitting them: a `Regression` shows
/// roughly what each would buy.
class Shortlist {
 public:
  /// `driven` is from `driven_by`. It and `readings` must outlive this.
  Shortlist(const Problem& problem, const ode::Grid& driven, const ode::Readings& readings,
            std::span<const ode::Effect> effects);

  /// At most so many, each promising more than that beyond its price.
  struct Limits {
    std::size_t length = 0;
    double profit = -HUGE_VAL;
  };
  /// The most promising of `others`, to stand beside the regulators that the node has `taken`.
  std::vector<Candidate> operator()(std::size_t node, double tau, std::span<const Candidate> taken,
                                    std::span<const Candidate> others, Limits limits) const;

 private:
  // The rows of `drives_`: the H of a new edge from each source, and from each input as it fades;
  // a constant; and what the drugs leave of each state's B, or of 1 - B.
  std::size_t row_of(const Candidate& one) const { return one.source + (one.fades ? inputs_ : 0); }
  std::size_t constant_row() const { return states_ + 2 * inputs_; }
  std::size_t production_row(std::size_t state) const { return constant_row() + 1 + state; }
  std::vector<std::size_t> rows_of(std::span<const Candidate> candidates) const;

  const ode::Grid& grid_;
  const ode::Readings& readings_;
  std::size_t states_, inputs_;
  ode::LaneTable drives_;
};

}  // namespace sigweave::seldom
