#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"

namespace sigweave::exports {

/// A constant of the model, with bounds for fitting it again.
struct Constant {
  std::string id;
  double value = 0;
  double lower = 0;
  double upper = 1;
  bool log_scale = false;
};

/// One member as SBML and PEtab see it: under identifiers of letters, digits and underscores.
class MemberModel {
 public:
  /// `ensemble` must outlive this. Each trial of `plan` has constant doses.
  MemberModel(const seldom::Ensemble& ensemble, const seldom::Member& member, seldom::Plan plan);

  const seldom::Ensemble& ensemble;
  const std::size_t index;
  const seldom::Plan plan;
  const ode::Model model;
  /// Trials x states at time zero, after any pre-incubation.
  const Matrix starts;

  /// x_ for a state and u_ for an input.
  std::string level(std::size_t source) const;
  /// The state in the data's units.
  std::string observable(std::size_t signal) const { return "y_" + sources_[signal]; }
  std::string dose(std::size_t treatment) const { return "dose_" + treatments_[treatment]; }
  std::string tau(std::size_t node) const { return "tau_" + sources_[node]; }
  std::string weight(std::size_t node, std::size_t corner) const;
  /// `symbol` is n, k, H, or f for the fade.
  std::string of_edge(char symbol, std::size_t node, std::size_t regulator) const;
  /// `name` is strength, affinity or slope.
  std::string of_effect(std::string_view name, std::size_t effect) const;

  /// Every tau, weight, n, k and fade, and the drugs' strengths and curves.
  std::vector<Constant> constants() const;

 private:
  std::vector<std::string> sources_;
  std::vector<std::string> treatments_;
};

}  // namespace sigweave::exports
