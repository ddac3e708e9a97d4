#pragma once

#include <optional>
#include <span>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/observations.hpp"
#include "smooth/surface.hpp"

namespace sigweave::seldom {

/// For each treatment, whether it is one.
std::vector<bool> stimuli_of(const data::Dataset& data);

/// It rises with the logarithm of the dose from `least` on, and is 1 from `largest` on.
double dose_level(double dose, double least, double largest);

/// That for each treatment's doses in the data. It is 0 for one that they lack.
class DoseLevels {
 public:
  explicit DoseLevels(const data::Dataset& data);
  std::size_t size() const { return least_.size(); }
  double operator()(std::size_t treatment, double dose) const;
  /// That of its least dose.
  double least(std::size_t treatment) const { return (*this)(treatment, least_[treatment]); }

 private:
  std::vector<double> least_, largest_;
};

/// Conditions and times at which a `Smoother` is read.
struct Places {
  /// Conditions x the training treatments.
  Matrix levels;
  std::vector<smooth::Cell> cells;
};

/// The rows of the observations.
Places places_of(const data::Dataset& data, const Observations& observed);

/// Time zero has a surface of its own, as no stimulus has acted by then.
struct Smoothness {
  smooth::Weights start, later;

  bool operator==(const Smoothness&) const = default;
};

/// Carries values at the training data's rows over to any condition and time.
class Smoother {
 public:
  /// The data must have a time after zero. `values` has the shape of `observed.means`; or, only
  /// for `at`, is several such side by side. The experiments that are `left_out` are not used.
  Smoother(const data::Dataset& data, const Observations& observed, const Matrix& values,
           const std::vector<bool>& left_out = {});

  Smoothness learn(const smooth::Hyperprior& prior) const;
  bool takes(const Smoothness& smoothness) const;
  /// For each signal, of one reading after time zero.
  std::vector<double> noise(const Smoothness& smoothness) const {
    return later_.noise(smoothness.later);
  }
  /// Cells x signals.
  smooth::Moments at(const Smoothness& smoothness, const Places& places) const;

 private:
  std::vector<bool> is_stimulus_;
  double first_time_;
  std::optional<smooth::Surface> start_;
  smooth::Surface later_;
};

}  // namespace sigweave::seldom
