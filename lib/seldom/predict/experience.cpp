#include "seldom/predict/experience.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "seldom/new_drugs.hpp"
#include "seldom/predict/exposure.hpp"
#include "smooth/noise.hpp"

namespace sigweave::seldom {
namespace {

void add(Matrix& sum, const Matrix& more) {
  std::ranges::transform(sum.flat(), more.flat(), sum.flat().begin(), std::plus());
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  Matrix both(left.rows(), 2 * left.columns());
  for (std::size_t row = 0; row < both.rows(); ++row)
    std::ranges::copy(right.row(row), std::ranges::copy(left.row(row), both.row(row).begin()).out);
  return both;
}

Matrix half_of(const Matrix& both, std::size_t side) {
  Matrix half(both.rows(), both.columns() / 2);
  for (std::size_t row = 0; row < half.rows(); ++row)
    std::ranges::copy(both.row(row).subspan(side * half.columns(), half.columns()),
                      half.row(row).begin());
  return half;
}

}  // namespace

Experience::Experience(const Ensemble& ensemble, Guide guide, const Bag& bag)
    : ensemble_(ensemble),
      guide_(std::move(guide)),
      sound_(with_guided_conditions(sound_readings(ensemble.data, ensemble.frame), guide_)),
      left_out_(bag.left_out),
      observed_(observe(sound_, ensemble.frame.scales)),
      levels_(sound_),
      smoother_(sound_, observed_, beyond_guide(observed_.means, guide_.data), left_out_),
      smoothness_(ensemble.frame.smoothness),
      control_(defined_control(sound_)),
      least_dose_(least_new_dose(sound_)),
      was_read_(sound_.signals.size()) {
  const bool is_fold = !left_out_.empty() && bag.drug < 0;
  if (is_fold || !guide_.empty() || !smoother_.takes(smoothness_))
    smoothness_ = smoother_.learn(ensemble.recipe.smoothing);
  // A few experiments cannot tell the surface how small the noise is, but their replicates can.
  std::vector<double> shares = smoother_.noise(smoothness_);
  std::ranges::transform(shares, ensemble.frame.noise, shares.begin(),
                         [](double learned, double measured) {
                           constexpr double most = 3;
                           return learned > most * measured ? square(most * measured / learned) : 1;
                         });
  smooth::keep_noise(smoothness_.later, shares);
  noise_ = smoother_.noise(smoothness_);
  std::ranges::transform(noise_, ensemble.frame.noise, noise_.begin(), std::ranges::max);
  for (std::size_t t = 0; t < sound_.treatments.size(); ++t) {
    const bool inhibitor = sound_.treatments[t].is_inhibitor();
    untried_.push_back(inhibitor && (sound_.highest_dose(t) == 0 || std::cmp_equal(t, bag.drug)));
    if (inhibitor && !untried_[t]) tried_drugs_.push_back(t);
  }
  for (std::size_t row = 0; row < observed_.times.size(); ++row) {
    for (std::size_t s = 0; s < was_read_.size(); ++s)
      was_read_[s][observed_.times[row] > 0 ? 1 : 0] |= observed_.counts(row, s) > 0;
  }
}

Situation Experience::situation_of(const Plan& plan) const {
  // A dose that is off by a quarter of its range, on average, makes the trial another one.
  constexpr double largest_gap = 0.25;
  const Frame& frame = ensemble_.frame;
  Situation situation{.untried = Matrix(plan.rows(), plan.treatments.size())};
  std::map<std::vector<double>, std::size_t> conditions;
  for (Trial trial : plan.trials) {
    for (Dosing& dosing : trial.schedule) {
      for (std::size_t t = 0; t < dosing.doses.size(); ++t)
        dosing.doses[t] = std::min(dosing.doses[t], frame.cue(t).largest_dose);
    }
    for (const double time : trial.times) {
      const auto [doses, gaps] = exposure_of(plan, trial, time, frame.pre_incubation);
      std::vector<double> levels(levels_.size());
      double gap = 0;
      for (std::size_t t = 0; t < doses.size(); ++t) {
        if (doses[t] == 0 && gaps[t] == 0) continue;
        const bool has_range = t < levels.size() && levels_.least(t) > 0;
        const double level =
            has_range ? levels_(t, doses[t]) : dose_level(doses[t], least_dose_, 1);
        if (is_untried(t)) {
          situation.untried(situation.relevance.size(), t) = level;
        } else {
          levels[t] = has_range ? level : 0;
          gap += levels_(t, gaps[t]);
        }
      }
      situation.relevance.push_back(trial.initial.empty() ? std::max(1 - gap / largest_gap, 0.0)
                                                          : 0);
      situation.places.cells.push_back(
          {conditions.try_emplace(levels, conditions.size()).first->second, time});
    }
  }
  situation.places.levels = Matrix(conditions.size(), levels_.size());
  for (const auto& [levels, row] : conditions)
    std::ranges::copy(levels, situation.places.levels.row(row).begin());
  return situation;
}

smooth::Moments Experience::data_at(const Places& places) const {
  return guided_data(smoother_.at(smoothness_, places), places);
}

smooth::Moments Experience::guided_data(smooth::Moments moments, const Places& places) const {
  add(moments.mean, read_guide_(guide_.data, places));
  // A line's few experiments may understate how far it departs from the others.
  std::ranges::transform(moments.variance.flat(), read_guide_(guide_.doubt, places).flat(),
                         moments.variance.flat().begin(), std::ranges::max);
  for (std::size_t cell = 0; control_ && cell < places.cells.size(); ++cell) {
    const double share = definedness(places, cell);
    for (std::size_t s = 0; s < moments.mean.columns(); ++s) {
      moments.mean(cell, s) =
          std::lerp(moments.mean(cell, s), ensemble_.frame.scales[s].to_model(*control_), share);
      moments.variance(cell, s) *= 1 - share;
    }
  }
  return moments;
}

Experience::Surfaces Experience::surfaces_at(const Blend& blend, const Places& places) const {
  const Matrix values = side_by_side(beyond_guide(observed_.means, guide_.data),
                                     beyond_guide(blend.mechanism, blend.guide.mechanism));
  const smooth::Moments both =
      Smoother(sound_, observed_, values, left_out_).at(smoothness_, places);
  Surfaces surfaces{guided_data({half_of(both.mean, 0), half_of(both.variance, 0)}, places),
                    half_of(both.mean, 1)};
  add(surfaces.mechanism, read_guide_(blend.guide.mechanism, places));
  return surfaces;
}

Matrix Experience::beyond_guide(const Matrix& values, const Matrix& guided) const {
  Matrix left = read_guide_(guided, places_of(sound_, observed_));
  std::ranges::transform(values.flat(), left.flat(), left.flat().begin(), std::minus());
  return left;
}

double Experience::reach(std::size_t signal, double time) const {
  return std::lerp(was_read_[signal][0] ? 1 : 0, was_read_[signal][1] ? 1 : 0,
                   std::min(time / first_time_, 1.0));
}

double Experience::definedness(const Places& places, std::size_t cell) const {
  if (!control_) return 0;
  double share = 1;
  for (std::size_t t = 0; t < levels_.size(); ++t) {
    const double level = places.levels(places.cells[cell].experiment, t);
    if (level > 0) share -= level / levels_.least(t);
  }
  return std::max(share, 0.0);
}

}  // namespace sigweave::seldom
