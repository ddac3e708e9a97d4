#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "ode/course.hpp"
#include "ode/model.hpp"
#include "seldom/courses.hpp"
#include "seldom/frame.hpp"
#include "seldom/observations.hpp"
#include "seldom/train/ddn.hpp"

namespace sigweave::seldom {

/// A parameter that is searched on a log scale.
struct Latitude {
  Range range;
  Normal prior;

  /// Where the prior is centred.
  double usual() const;
};

/// For an edge's Hill curve, or a drug's dose curve with 1 / k as its affinity.
struct CurveLatitude {
  Latitude n, k;
};

/// Of a new edge's H, over the training data.
struct HillMoments {
  double mean = 0.5;
  double variance = 0.08;
};

/// Where a model's parameters may lie. The lines of a panel share it.
struct Latitudes {
  /// The drugs' effects, at their given or starting strengths.
  std::vector<ode::Effect> effects;
  bool learns_strengths = false;
  /// From the sampling times, so that their unit does not matter.
  Range tau;
  /// An input's fade; with too few times to show one, none.
  std::optional<Latitude> fade;
  /// One a source, for its edges; and one a treatment, for its effects if it has several doses.
  std::vector<CurveLatitude> hills;
  std::vector<std::optional<CurveLatitude>> dose_curves;
  /// One a source.
  std::vector<HillMoments> hill_moments;
  /// One a treatment: whether the reading of one of its targets rises with its dose.
  std::vector<bool> raises_target;
  /// The prior, as `prior_support` and `prior_signs` give it.
  Matrix support, signs;
  /// One a state: whether some experiment starts it from the model's own initial value.
  std::vector<bool> learns_initial;
};

/// What every member of a run is fitted to. A panel's lines stand side by side, as if they were
/// one.
struct Problem : Latitudes {
  /// Throws InputError when the settings are out of range or do not fit the data.
  Problem(data::Dataset dataset, Settings chosen);
  /// One line of a panel.
  Problem(const Problem& panel, data::Dataset line, Frame line_frame);

  data::Dataset data;
  Settings settings;
  Frame frame;
  /// Both have the experiments and then, if none is untreated, one at rest.
  Observations observed = observe(cleaned(data, frame), frame.scales);
  std::vector<ode::Course> courses = training_courses(data, frame);

  const Recipe& recipe() const { return settings.recipe; }
  /// The recipe's, once for each line, as each has its own parameters for an edge.
  Recipe::Prices prices() const;
  /// Each state unregulated, under the drugs' effects.
  ode::Model blank_model() const;
  /// For an effect's strength.
  Normal prior_of(const ode::Effect& effect) const;
  /// Where the search for a new edge starts.
  ode::Regulator new_edge(std::size_t source, bool fades = false) const;
  /// K of the AIC.
  std::size_t parameter_count(const ode::Model& model) const;
};

/// A weight for each of `Problem::courses`: 0 for those that the member leaves out, and else 1.
std::vector<double> in_bag(const Problem& problem, const Ddn& ddn);
/// The same times gamma variates, which keep their mean.
std::vector<double> bootstrap_weights(const Problem& problem, const Ddn& ddn);

/// Each use of chance in a member has its own stream.
enum class Draw : std::uint64_t { candidates, experiment_weights, search, reduction, count };

inline Random random_for(const Problem& problem, const Ddn& ddn, Draw draw) {
  return Random(
      problem.settings.seed, ddn.member,
      ddn.attempt * static_cast<std::uint64_t>(Draw::count) + static_cast<std::uint64_t>(draw));
}

}  // namespace sigweave::seldom
