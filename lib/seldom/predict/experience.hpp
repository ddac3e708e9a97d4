#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "seldom/ensemble.hpp"
#include "seldom/plan.hpp"
#include "seldom/predict/guides.hpp"
#include "seldom/smoother.hpp"

namespace sigweave::seldom {

/// A plan's rows as the training data see them.
struct Situation {
  Places places;
  /// A row each: how far the data speak of it. That is 1 for a constant treatment, and falls to 0
  /// as its doses change or it starts from values of its own.
  std::vector<double> relevance;
  /// Rows x the plan's treatments: the levels of untried drugs.
  Matrix untried;
};

/// What the training data, and in a panel the other lines, say without any mechanism. All is in
/// model units.
class Experience {
 public:
  /// `ensemble` must outlive this. Without a fold's experiments, the smoothness is learned afresh.
  explicit Experience(const Ensemble& ensemble)
      : Experience(ensemble, ensemble.blend ? ensemble.blend->guide : Guide(), {}) {}
  Experience(const Ensemble& ensemble, Guide guide, const Bag& bag);
  Experience(const Experience&) = delete;

  const Observations& observed() const { return observed_; }
  /// Whether a treatment of a plan is an inhibitor that no experiment here has.
  bool is_untried(std::size_t treatment) const {
    return treatment >= untried_.size() || untried_[treatment];
  }
  /// The inhibitors that some experiment has.
  const std::vector<std::size_t>& tried_drugs() const { return tried_drugs_; }
  /// For each signal, the standard deviation of a reading about `data_at`.
  const std::vector<double>& noise() const { return noise_; }

  Situation situation_of(const Plan& plan) const;
  /// The smooth surface through the data. A control that is a definition is met exactly.
  smooth::Moments data_at(const Places& places) const;
  struct Surfaces {
    smooth::Moments data;
    Matrix mechanism;
  };
  /// That, and the same through a blend's mechanism.
  Surfaces surfaces_at(const Blend& blend, const Places& places) const;
  /// How far the data speak of a signal at a time: 0 at time zero, or after it, if it was not read
  /// then, and in between up to the first time.
  double reach(std::size_t signal, double time) const;
  /// From 1 where the prediction is a definition, to 0 from any treatment's least dose on.
  double definedness(const Places& places, std::size_t cell) const;

 private:
  /// What a table of the guide leaves of values at the rows of the line's own observations.
  Matrix beyond_guide(const Matrix& values, const Matrix& guided) const;
  /// Adds the guide back to the data's surface, and meets a definition.
  smooth::Moments guided_data(smooth::Moments moments, const Places& places) const;

  const Ensemble& ensemble_;
  Guide guide_;
  /// It ends with the conditions that only the guide has.
  data::Dataset sound_;
  std::vector<bool> left_out_;
  Observations observed_;
  double first_time_ = first_time(observed_);
  GuideReader read_guide_{guide_, sound_, first_time_};
  DoseLevels levels_;
  Smoother smoother_;
  Smoothness smoothness_;
  std::optional<double> control_;
  std::vector<bool> untried_;
  std::vector<std::size_t> tried_drugs_;
  std::vector<double> noise_;
  /// An untried drug's level is as if it had been tried from this dose up to 1.
  double least_dose_;
  /// For each signal, whether it was read at time zero, and later.
  std::vector<std::array<bool, 2>> was_read_;
};

}  // namespace sigweave::seldom
