#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "ode/course.hpp"
#include "ode/model.hpp"
#include "seldom/frame.hpp"
#include "seldom/observations.hpp"

namespace sigweave::seldom {

/// What every member of a run is fitted to.
struct Problem {
  /// Throws InputError when the settings are out of range or do not fit the data.
  Problem(data::Dataset dataset, Settings chosen);

  data::Dataset data;
  Settings settings;
  Frame frame;
  Observations observed;
  std::vector<ode::Course> courses;
  /// The drugs' effects, at their given or starting strengths.
  std::vector<ode::Effect> effects;
  bool learns_strengths = false;
  /// From the sampling times, so that their unit does not matter.
  Range tau;

  const Recipe& recipe() const { return settings.recipe; }
  /// Whether some experiment starts the node from the model's own initial value.
  bool learns_initial(std::size_t node) const;
  /// Each state unregulated, under the drugs' effects.
  ode::Model blank_model() const;
  /// K of the AIC.
  std::size_t parameter_count(const ode::Model& model) const;
};

/// Each use of chance in a member has its own stream.
enum class Draw : std::uint64_t { candidates, experiment_weights, search, reduction };

inline Random random_for(const Problem& problem, std::size_t member, Draw draw) {
  return Random(problem.settings.seed, member, static_cast<std::uint64_t>(draw));
}

}  // namespace sigweave::seldom
