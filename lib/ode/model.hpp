#pragma once

#include <cstddef>
#include <span>
#include <vector>

// The logic-based ODE model; equation numbers are those of Henriques et al. (2017).
//   H = x^n / (x^n + k^n) * (1 + k^n)                  for each regulator       (eq 2)
//   B = sum over corners of w * product of H or 1 - H  for each node            (eq 3)
//   dx/dt = (B - x) / tau                                                       (eq 4)
// A "source" is a node's index, or the number of nodes plus an input's index.

namespace sigweave::ode {

/// A node has 2^in-degree weights.
inline constexpr std::size_t in_degree_limit = 14;

struct Regulator {
  std::size_t source = 0;
  double n = 1;
  double k = 1;
  /// Only for an input, whose receptor switches off: x^n falls as exp(-fade * the input's age).
  double fade = 0;

  bool operator==(const Regulator&) const = default;
};

struct Node {
  std::vector<Regulator> regulators;
  /// A weight a corner. Bit j of the index is set where regulator j is on.
  std::vector<double> weights{0.5};
  double tau = 1;
  /// The starting value wherever an experiment gives none.
  double initial = 0.5;

  bool operator==(const Node&) const = default;
};

/// The share of its largest effect that a dose d in [0, 1] has. It is eq 2, with n = slope and
/// k = 1 / affinity, so that an affinity of 0 and a slope of 1 give the dose itself.
struct DoseCurve {
  double affinity = 0;
  double slope = 1;

  bool is_straight() const { return affinity == 0; }
  double operator()(double dose) const;
  bool operator==(const DoseCurve&) const = default;
};

/// What a drug multiplies by 1 - strength * curve(dose).
enum class InhibitorForm {
  production,  ///< the target's B
  activity,    ///< x^n on every edge that leaves the target (eq 9)
  rate,        ///< the target's dx/dt (eq 7)
  headroom,    ///< the target's 1 - B, so that it rises
};

struct Effect {
  std::size_t drug = 0;
  std::size_t target = 0;  ///< a source; only its activity can be inhibited if it is an input
  InhibitorForm form = InhibitorForm::production;
  double strength = 1;
  DoseCurve curve = {};

  bool acts_like(const Effect& other) const {
    return drug == other.drug && target == other.target && form == other.form;
  }
  bool operator==(const Effect&) const = default;
};

struct Model {
  std::vector<Node> nodes;
  std::vector<Effect> effects;

  std::size_t edge_count() const;
  bool operator==(const Model&) const = default;
};

/// Calls visit(off, on) for every two corners that differ in one regulator, regulator by regulator.
template <class Visit>
inline void for_each_cube_edge(std::size_t corners, Visit visit) {
  for (std::size_t bit = 1; bit < corners; bit *= 2) {
    for (std::size_t off = 0; off < corners; off = (off + bit + 1) & ~bit) visit(off, off + bit);
  }
}

/// Eq 2, for x in [0, 1], before any fading.
double hill(const Regulator& regulator, double x);

/// Eq 3, from each regulator's H.
double production(const Node& node, std::span<const double> hills);

/// dB/dH for each regulator.
std::vector<double> slopes(const Node& node, std::vector<double> hills);

/// Drops a regulator by holding its H at `held`. The paper's edge removal holds it at 0.
void remove_regulator(Node& node, std::size_t position, double held = 0);

/// Appends a regulator on which B does not yet depend.
void add_regulator(Node& node, const Regulator& regulator);

}  // namespace sigweave::ode
