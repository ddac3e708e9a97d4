#include "seldom/smoother.hpp"

#include <algorithm>
#include <cmath>

#include "data/treatments.hpp"

namespace sigweave::seldom {
namespace {

enum class Stage { start, later };

Matrix without_stimuli(Matrix levels, const std::vector<bool>& is_stimulus) {
  for (std::size_t e = 0; e < levels.rows(); ++e) {
    for (std::size_t t = 0; t < levels.columns(); ++t) {
      if (is_stimulus[t]) levels(e, t) = 0;
    }
  }
  return levels;
}

smooth::Surface surface_of(Stage stage, const data::Dataset& data, const Observations& observed,
                           const Matrix& values, const std::vector<bool>& left_out) {
  const bool start = stage == Stage::start;
  Places places = places_of(data, observed);
  const std::vector<bool> repeated = data.repeated_baselines();
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < places.cells.size(); ++row) {
    if ((places.cells[row].time == 0) == start) rows.push_back(row);
  }
  std::vector<smooth::Cell> cells;
  Matrix own(rows.size(), values.columns()), counts = own;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const std::size_t e = cells.emplace_back(places.cells[rows[r]]).experiment;
    if ((start && repeated[e]) || (e < left_out.size() && left_out[e])) continue;
    std::ranges::copy(values.row(rows[r]), own.row(r).begin());
    for (std::size_t s = 0; s < counts.columns(); ++s)
      counts(r, s) = observed.counts(rows[r], s % observed.counts.columns());
  }
  const std::vector<bool> is_stimulus = stimuli_of(data);
  return {{is_stimulus, start ? without_stimuli(places.levels, is_stimulus) : places.levels},
          cells,
          own,
          counts};
}

}  // namespace

std::vector<bool> stimuli_of(const data::Dataset& data) {
  std::vector<bool> is_stimulus;
  is_stimulus.reserve(data.treatments.size());
  for (const data::Treatment& treatment : data.treatments)
    is_stimulus.push_back(treatment.is_stimulus());
  return is_stimulus;
}

DoseLevels::DoseLevels(const data::Dataset& data) {
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    const std::vector<double> doses = data::applied_doses(data, t);
    least_.push_back(doses.empty() ? 0 : doses.front());
    largest_.push_back(doses.empty() ? 0 : doses.back());
  }
}

double DoseLevels::operator()(std::size_t treatment, double dose) const {
  return dose_level(dose, least_[treatment], largest_[treatment]);
}

double dose_level(double dose, double least, double largest) {
  if (dose == 0 || least == 0) return 0;
  return std::log1p(std::min(dose, largest) / least) / std::log1p(largest / least);
}

Places places_of(const data::Dataset& data, const Observations& observed) {
  const DoseLevels level(data);
  Places places{Matrix(data.experiments.size(), level.size())};
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    for (std::size_t t = 0; t < level.size(); ++t)
      places.levels(e, t) = level(t, data.experiments[e].doses[t]);
    for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row)
      places.cells.push_back({e, observed.times[row]});
  }
  return places;
}

Smoother::Smoother(const data::Dataset& data, const Observations& observed, const Matrix& values,
                   const std::vector<bool>& left_out)
    : is_stimulus_(stimuli_of(data)),
      first_time_(first_time(observed)),
      later_(surface_of(Stage::later, data, observed, values, left_out)) {
  if (std::ranges::contains(observed.times, 0.0))
    start_ = surface_of(Stage::start, data, observed, values, left_out);
}

Smoothness Smoother::learn(const smooth::Hyperprior& prior) const {
  return {start_ ? start_->learn(prior) : smooth::Weights(), later_.learn(prior)};
}

bool Smoother::takes(const Smoothness& smoothness) const {
  return (!start_ || start_->takes(smoothness.start)) && later_.takes(smoothness.later);
}

smooth::Moments Smoother::at(const Smoothness& smoothness, const Places& places) const {
  smooth::Moments moments = later_.at(smoothness.later, places.levels, places.cells);
  const auto is_early = [&](const smooth::Cell& cell) { return cell.time < first_time_; };
  if (!start_ || std::ranges::none_of(places.cells, is_early)) return moments;
  const smooth::Moments start =
      start_->at(smoothness.start, without_stimuli(places.levels, is_stimulus_), places.cells);
  for (std::size_t c = 0; c < places.cells.size(); ++c) {
    for (std::size_t s = 0; s < moments.mean.columns(); ++s) {
      if (!start_->has_values(s)) continue;
      const double share =
          later_.has_values(s) ? std::min(places.cells[c].time / first_time_, 1.0) : 0;
      moments.mean(c, s) = std::lerp(start.mean(c, s), moments.mean(c, s), share);
      moments.variance(c, s) = std::lerp(start.variance(c, s), moments.variance(c, s), share);
    }
  }
  return moments;
}

}  // namespace sigweave::seldom
