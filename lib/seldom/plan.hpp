#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "data/dataset.hpp"

namespace sigweave::seldom {

/// A dose a treatment, in the data's units, from `time` until the next dosing.
struct Dosing {
  double time = 0;
  std::vector<double> doses;

  bool operator==(const Dosing&) const = default;
};

/// One experiment to predict.
struct Trial {
  /// Sorted. If the first is at time zero, its inhibitors are pre-incubated as in the training
  /// data; it may instead be earlier.
  std::vector<Dosing> schedule;
  /// Sorted and not negative.
  std::vector<double> times;
  /// Time-zero values in the data's units, NaN where there is none. Usually left empty.
  std::vector<double> initial = {};

  /// For a time that is not before the schedule.
  const std::vector<double>& doses_at(double time) const;
  /// Only tells trials apart.
  bool operator<(const Trial& other) const;
};

/// Predictions have a row a time, trial after trial, and a column a signal.
struct Plan {
  /// The training treatments, in their order, then any new inhibitors with their targets.
  std::vector<data::Treatment> treatments;
  std::vector<Trial> trials;

  std::size_t rows() const;
};

/// A plan's trials, followed by those that they are compared with.
struct Controlled {
  Plan plan;
  /// For each of the first plan's rows, the row that it is compared with, which may be itself.
  std::vector<std::size_t> rows;
};

/// Compares each trial with itself less the treatments for which is_dropped(trial, treatment).
Controlled with_controls(const Plan& plan,
                         const std::function<bool(const Trial&, std::size_t)>& is_dropped);
/// A trial's control lacks its drugs; if it has none, its stimuli.
Controlled with_controls(const Plan& plan);

/// A trial an experiment, at the distinct times at which it was measured.
Plan plan_of(const data::Dataset& data);

}  // namespace sigweave::seldom
