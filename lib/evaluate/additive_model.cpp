#include "evaluate/additive_model.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "evaluate/interpolation.hpp"

namespace sigweave::evaluate {
namespace {

using Term = AdditiveModel::Term;
using Sparse = Eigen::SparseMatrix<double>;

// In readings: an effect that n of them show shrinks by about n / (n + ridge).
constexpr double ridge = 0.3;

struct Observation {
  std::span<const Term> terms;
  std::span<const double> values;
};

// X'X + ridge, but for the intercept. It is sparse, as an experiment has few of the treatments.
Sparse normal_matrix(std::span<const Observation> observations, std::size_t regressors) {
  std::vector<Eigen::Triplet<double>> entries;
  for (std::size_t i = 1; i < regressors; ++i) entries.emplace_back(i, i, ridge);
  for (const Observation& observation : observations) {
    for (const Term& a : observation.terms) {
      for (const Term& b : observation.terms) {
        entries.emplace_back(a.index, b.index, a.level * b.level);
      }
    }
  }
  const auto size = static_cast<Eigen::Index>(regressors);
  Sparse matrix(size, size);
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

// Signals that are read in the same observations share a factorisation.
Matrix regress(std::span<const Observation> observations, std::size_t signals,
               std::size_t regressors) {
  std::map<std::vector<bool>, std::vector<std::size_t>> alike;
  for (std::size_t s = 0; s < signals; ++s) {
    std::vector<bool> is_read;
    for (const Observation& each : observations) is_read.push_back(!is_missing(each.values[s]));
    alike[is_read].push_back(s);
  }
  Matrix coefficients(signals, regressors, missing);
  for (const auto& [is_read, group] : alike) {
    std::vector<Observation> read;
    for (std::size_t i = 0; i < is_read.size(); ++i) {
      if (is_read[i]) read.push_back(observations[i]);
    }
    if (read.empty()) continue;
    const Eigen::SimplicialLDLT<Sparse> factors(normal_matrix(read, regressors));
    for (const std::size_t s : group) {
      Eigen::VectorXd sums = Eigen::VectorXd::Zero(factors.rows());
      for (const Observation& each : read) {
        for (const auto [index, level] : each.terms) sums.data()[index] += level * each.values[s];
      }
      Eigen::VectorXd::Map(coefficients.row(s).data(), factors.rows()) = factors.solve(sums);
    }
  }
  return coefficients;
}

}  // namespace

AdditiveModel::AdditiveModel(const data::Dataset& training) {
  for (std::size_t t = 0; t < training.treatments.size(); ++t) {
    doses_.push_back(data::applied_doses(training, t));
  }
  std::vector<std::vector<Term>> rows(training.experiments.size());
  std::map<double, std::vector<Observation>> by_time;
  for (std::size_t e = 0; e < rows.size(); ++e) {
    rows[e] = terms(training.experiments[e].doses);
    for (const data::Sample& sample : training.experiments[e].samples) {
      if (!sample.values.empty()) by_time[sample.time].push_back({rows[e], sample.values});
    }
  }
  for (const auto& [time, observations] : by_time) {
    coefficients_[time] = regress(observations, training.signals.size(), 1 + doses_.size());
  }
}

std::vector<Term> AdditiveModel::terms(std::span<const double> doses) const {
  std::vector<Term> terms{{0, 1}};
  for (std::size_t t = 0; t < doses_.size(); ++t) {
    if (doses[t] == 0 || doses_[t].empty()) continue;
    const double lowest = doses_[t].front();
    terms.push_back({1 + t, std::log1p(doses[t] / lowest) / std::log1p(doses_[t].back() / lowest)});
  }
  return terms;
}

double AdditiveModel::predict(std::span<const Term> terms, double time, std::size_t signal) const {
  return interpolated(coefficients_, time, [&](const Matrix& coefficients) {
    double sum = 0;
    for (const auto [index, level] : terms) sum += level * coefficients(signal, index);
    return sum;
  });
}

}  // namespace sigweave::evaluate
