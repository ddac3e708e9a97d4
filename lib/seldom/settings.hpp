#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "data/network.hpp"
#include "seldom/recipe.hpp"

namespace sigweave::seldom {

/// How measurements are mapped into the model's [0, 1].
enum class ScaleChoice { automatic, log, linear, maximum };

/// `ode::InhibitorForm`, or left to the data.
enum class FormChoice { learned, production, activity, rate };

/// An enum's values under their names on the command line.
template <class Enum>
using Names = std::vector<std::pair<std::string, Enum>>;

inline const Names<Protocol> protocol_names{{"fast", Protocol::fast}, {"paper", Protocol::paper}};
inline const Names<ScaleChoice> scale_names{{"auto", ScaleChoice::automatic},
                                            {"log", ScaleChoice::log},
                                            {"linear", ScaleChoice::linear},
                                            {"maximum", ScaleChoice::maximum}};
inline const Names<FormChoice> form_names{{"learned", FormChoice::learned},
                                          {"production", FormChoice::production},
                                          {"activity", FormChoice::activity},
                                          {"rate", FormChoice::rate}};

template <class Enum>
const std::string& name_in(const Names<Enum>& names, Enum value) {
  return names[static_cast<std::size_t>(value)].first;
}

/// Treatment columns that are rising doses of one input.
struct DoseSeries {
  std::string input;
  std::vector<std::string> columns;
};

/// Everything, beside the data and its index, that decides a member.
struct Settings {
  Recipe recipe;
  std::uint64_t seed = 1;
  /// Unset, the recipe decides.
  std::optional<std::size_t> max_in_degree;
  bool reduce = true;
  /// The paper protocol's `automatic` is `maximum`.
  ScaleChoice scale = ScaleChoice::automatic;
  FormChoice inhibitor_form = FormChoice::learned;
  /// In (0, 1]. Unset, it is learned.
  std::optional<double> inhibitor_strength;
  /// How long before time zero the inhibitors were added, in the data's unit of time.
  double pre_incubation = 0;
  std::vector<DoseSeries> dose_series;
  /// Edges to prefer.
  data::Network prior;
  /// The only edges, with their signs and gates. Its unmeasured nodes become hidden states.
  std::optional<data::Network> network;
  /// The paper protocol's budget for one scatter search. Reduction gets as many again.
  std::size_t evaluations = 20000;

  /// How many regulators of any kind a node may have, and how many inputs beyond those.
  std::size_t in_degree() const { return max_in_degree.value_or(recipe.search.in_degree); }
  std::size_t extra_inputs() const { return max_in_degree ? 0 : recipe.search.extra_inputs; }
  /// `inhibitor_form` and `inhibitor_strength`, with the paper protocol's defaults filled in.
  FormChoice form() const {
    const bool open = inhibitor_form == FormChoice::learned;
    return open && recipe.steps == Protocol::paper ? FormChoice::rate : inhibitor_form;
  }
  std::optional<double> strength() const {
    return recipe.steps == Protocol::paper ? inhibitor_strength.value_or(0.9) : inhibitor_strength;
  }
};

}  // namespace sigweave::seldom
