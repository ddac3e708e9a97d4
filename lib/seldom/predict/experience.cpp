#include "seldom/predict/experience.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/predict/exposure.hpp"

namespace sigweave::seldom {

Experience::Experience(const Ensemble& ensemble, const Bag& bag)
    : ensemble_(ensemble),
      left_out_(bag.left_out),
      sound_(sound_readings(ensemble.data, ensemble.frame)),
      observed_(observe(sound_, ensemble.frame.scales)),
      levels_(sound_),
      smoother_(sound_, observed_, observed_.means, left_out_),
      smoothness_(ensemble.frame.smoothness),
      control_(defined_control(sound_)) {
  const bool is_fold = !left_out_.empty() && bag.drug < 0;
  if (is_fold || !smoother_.takes(smoothness_))
    smoothness_ = smoother_.learn(ensemble.recipe.smoothing);
  noise_ = smoother_.noise(smoothness_);
  std::ranges::transform(noise_, ensemble.frame.noise, noise_.begin(), std::ranges::max);
  std::vector<double> largest;
  for (std::size_t t = 0; t < sound_.treatments.size(); ++t) {
    const std::vector<double> doses = data::applied_doses(sound_, t);
    const bool inhibitor = sound_.treatments[t].is_inhibitor();
    untried_.push_back(inhibitor && (doses.empty() || std::cmp_equal(t, bag.drug)));
    if (!inhibitor || untried_[t]) continue;
    tried_drugs_.push_back(t);
    if (doses.size() < 2) continue;
    usual_doses_.lower = std::min(usual_doses_.lower, doses.front());
    largest.push_back(doses.back());
  }
  usual_doses_.upper = std::fmax(median(largest), 1);
}

Situation Experience::situation_of(const Plan& plan) const {
  // A dose that is off by a quarter of its range, on average, makes the trial another one.
  constexpr double largest_gap = 0.25;
  const Frame& frame = ensemble_.frame;
  const double first = first_time(observed_);
  const bool has_start = std::ranges::count(observed_.times, 0.0) > 0;
  Situation situation{.untried = Matrix(plan.rows(), plan.treatments.size())};
  std::map<std::vector<double>, std::size_t> conditions;
  for (const Trial& trial : plan.trials) {
    for (const double time : trial.times) {
      const auto [doses, gaps] = exposure_of(plan, trial, time, frame.pre_incubation);
      std::vector<double> levels(levels_.size());
      double gap = 0;
      for (std::size_t t = 0; t < doses.size(); ++t) {
        if (doses[t] == 0 && gaps[t] == 0) continue;
        const bool has_range = t < levels.size() && levels_.least(t) > 0;
        const double level = has_range
                                 ? levels_(t, doses[t])
                                 : dose_level(doses[t], usual_doses_.lower, usual_doses_.upper);
        if (is_untried(t)) {
          situation.untried(situation.relevance.size(), t) = level;
        } else {
          levels[t] = has_range ? level : 0;
          gap += levels_(t, gaps[t]);
        }
      }
      const double reach = has_start ? 1 : std::min(time / first, 1.0);
      situation.relevance.push_back(
          trial.initial.empty() ? reach * std::max(1 - gap / largest_gap, 0.0) : 0);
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
  smooth::Moments moments = smoother_.at(smoothness_, places);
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

Matrix Experience::smoothed(const Matrix& values, const Places& places) const {
  return Smoother(sound_, observed_, values, left_out_).at(smoothness_, places).mean;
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
