#include "seldom/responsiveness.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

/// The terms' variance over the noise's is one of these, with equal chances.
constexpr std::array variance_ratios{0.3, 3.0, 30.0, 300.0};
constexpr double prior_log_odds = -1;
/// Further times share terms with their neighbours.
constexpr std::size_t most_time_terms = 16;
/// In a larger design the additive terms have the power to show any response.
constexpr std::size_t most_separate_experiments = 128;

struct Row {
  std::size_t experiment;
  const data::Sample* sample;
};

/// A baseline that several experiments share counts once.
std::vector<Row> distinct_rows(const data::Dataset& data) {
  const std::vector<bool> repeated = data.repeated_baselines();
  std::vector<Row> rows;
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    for (const data::Sample& sample : data.experiments[e].samples) {
      if (sample.time > 0 || !repeated[e]) rows.push_back({e, &sample});
    }
  }
  return rows;
}

std::vector<double> later_times(const data::Dataset& data) {
  std::vector<double> times = data.times();
  std::erase(times, 0.0);
  return times;
}

/// Each time after zero, and each treatment's presence after zero.
Eigen::MatrixXd additive_terms(const data::Dataset& data, std::span<const Row> rows) {
  const std::vector<double> times = later_times(data);
  const auto treatments = std::ssize(data.treatments);
  const auto time_terms = static_cast<Eigen::Index>(std::min(times.size(), most_time_terms));
  Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(std::ssize(rows), treatments + time_terms);
  for (Eigen::Index r = 0; r < terms.rows(); ++r) {
    const auto& [e, sample] = rows[r];
    if (sample->time <= 0) continue;
    for (Eigen::Index t = 0; t < treatments; ++t)
      terms(r, t) = data.experiments[e].doses[t] > 0 ? 1 : 0;
    const auto rank = std::ranges::lower_bound(times, sample->time) - times.begin();
    terms(r, treatments + rank * time_terms / std::ssize(times)) = 1;
  }
  return terms;
}

/// A step and a ramp for each experiment, which show a response that needs several treatments.
Eigen::MatrixXd separate_terms(const data::Dataset& data, std::span<const Row> rows) {
  const std::vector<double> times = later_times(data);
  Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(std::ssize(rows), 2 * std::ssize(data.experiments));
  for (Eigen::Index r = 0; r < terms.rows(); ++r) {
    const auto& [e, sample] = rows[r];
    if (sample->time <= 0) continue;
    const auto rank = std::ranges::lower_bound(times, sample->time) - times.begin();
    const auto step = static_cast<Eigen::Index>(2 * e);
    terms(r, step) = 1;
    terms(r, step + 1) = static_cast<double>(rank) / static_cast<double>(times.size());
  }
  return terms;
}

/// A linear model with normal priors on its terms, and flat ones on the mean and the log variance.
class LinearModel {
 public:
  explicit LinearModel(const Eigen::MatrixXd& terms)
      : terms_(terms.rowwise() - terms.colwise().mean()), axes_(terms_.transpose() * terms_) {}

  /// Against the mean alone, for a centred `y` of so many readings.
  double bayes_factor(const Eigen::VectorXd& y, double readings) const {
    const Eigen::ArrayXd lengths = axes_.eigenvalues().array().max(0);
    const Eigen::ArrayXd shares =
        (axes_.eigenvectors().transpose() * (terms_.transpose() * y)).array().square() /
        y.squaredNorm();
    double sum = 0;
    for (const double g : variance_ratios) {
      const double unexplained = std::max(1e-12, 1 - (g * shares / (1 + g * lengths)).sum());
      sum +=
          std::exp(-0.5 * ((g * lengths).log1p().sum() + (readings - 1) * std::log(unexplained)));
    }
    return sum / variance_ratios.size();
  }

 private:
  Eigen::MatrixXd terms_;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes_;
};

}  // namespace

std::vector<double> response_probabilities(const data::Dataset& data,
                                           std::span<const Scale> scales) {
  const std::vector<Row> rows = distinct_rows(data);
  std::vector<LinearModel> models{LinearModel(additive_terms(data, rows))};
  if (data.experiments.size() <= most_separate_experiments)
    models.emplace_back(separate_terms(data, rows));
  std::vector<double> probabilities(scales.size());
  std::vector<double> values(rows.size());
  for (std::size_t s = 0; s < scales.size(); ++s) {
    if (scales[s].is_constant()) continue;
    std::ranges::transform(rows, values.begin(),
                           [&](Row row) { return scales[s].to_model(row.sample->values[s]); });
    const double centre = mean(values);
    const auto readings = std::ssize(values) - std::ranges::count_if(values, is_missing);
    // A gap is filled with the mean, which on noise can only lower the factor.
    for (double& value : values) value = is_missing(value) ? 0 : value - centre;
    const Eigen::VectorXd y = Eigen::Map<const Eigen::VectorXd>(values.data(), std::ssize(values));
    if (y.squaredNorm() == 0) continue;
    double factor = 0;
    for (const LinearModel& model : models)
      factor += model.bayes_factor(y, static_cast<double>(readings));
    probabilities[s] =
        logistic(prior_log_odds + std::log(factor / static_cast<double>(models.size())));
  }
  return probabilities;
}

}  // namespace sigweave::seldom
