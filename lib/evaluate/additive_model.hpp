#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"

namespace sigweave::evaluate {

/// For each time and signal, a ridge regression of the readings on the treatments. A dose d enters
/// as log(1 + d / lowest) / log(1 + highest / lowest), with the treatment's doses in the data.
class AdditiveModel {
 public:
  /// One regressor that is not zero.
  struct Term {
    std::size_t index = 0;
    double level = 0;
  };

  explicit AdditiveModel(const data::Dataset& training);

  /// For a dose of each of the training data's treatments. One never applied there has no term.
  std::vector<Term> terms(std::span<const double> doses) const;

  /// Interpolates between the times at which the signal was read; missing if it never was.
  double predict(std::span<const Term> terms, double time, std::size_t signal) const;

 private:
  /// Each treatment's, rising.
  std::vector<std::vector<double>> doses_;
  /// By time, a row a signal: the intercept, then each treatment's effect.
  std::map<double, Matrix> coefficients_;
};

}  // namespace sigweave::evaluate
