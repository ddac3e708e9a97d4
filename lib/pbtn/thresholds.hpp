#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "data/dataset.hpp"
#include "data/outliers.hpp"

namespace sigweave::pbtn {

enum class Discretisation {
  /// `split`, but `controls` for a signal that has controls and does not split in two.
  automatic,
  /// Midway between the means of the two groups that best split the signal's values (Otsu 1979).
  split,
  /// The paper's: midway between the medians of the controls and of the signal's own knock-downs.
  /// A signal that is never knocked down uses the controls' first and last times.
  controls
};

struct ThresholdOptions {
  Discretisation rule = Discretisation::automatic;
  /// Thresholds by signal, which overrule the rule. An empty name stands for every other signal.
  std::vector<std::pair<std::string, double>> given;
  /// Whether `wild_readings` count as missing.
  bool drop_outliers = true;
};

/// One normal cloud cut in half scores 0.64, and two clouds three deviations apart 0.74.
inline constexpr double clear_separation = 0.7;

/// A value a signal.
struct Thresholds {
  /// A reading above this is on.
  std::vector<double> levels;
  /// The share of the signal's variance that lies between its two groups.
  std::vector<double> separation;

  bool splits_in_two(std::size_t signal) const { return separation[signal] >= clear_separation; }
};

/// Whether every reading of the signal is 0 or 1. Such a signal passes through unchanged.
bool is_binary(const data::Dataset& dataset, std::size_t signal);

/// The outliers that also lie far outside all other values of their signal. One within their span
/// may be a replicate that is truly on while its fellows are off.
std::vector<data::Place> wild_readings(const data::Dataset& dataset);
data::Dataset without(data::Dataset dataset, std::span<const data::Place> readings);
/// "ERK = 10.2 at time 6 under MEKi", for the first few.
std::string describe(const data::Dataset& dataset, std::span<const data::Place> readings);

Thresholds find_thresholds(const data::Dataset& dataset, const ThresholdOptions& options = {});

/// How a signal's values become readings.
struct Grading {
  double threshold = 0.5;
  /// The distance from the threshold over which the odds of on against off change by a factor e.
  double blur = 0;

  /// The chance of on, less that of off.
  double read(double value) const;
};

/// Takes the values on either side of the threshold as two normal clouds.
Grading grade(std::span<const double> values, double threshold);

}  // namespace sigweave::pbtn
