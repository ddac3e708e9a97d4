#include "seldom/advice/regimens.hpp"

#include <algorithm>
#include <set>

#include "data/proteins.hpp"

namespace sigweave::seldom {

Regimens::Regimens(const data::Dataset& data, const Screen& screen)
    : screen_(screen), treatments_(data.treatments) {
  for (const Candidate& candidate : screen.candidates) {
    const std::size_t t = std::ranges::find(treatments_, candidate.drug) - treatments_.begin();
    if (t == treatments_.size()) treatments_.push_back(candidate.drug);
    drugs_.push_back(t);
    is_tried_.push_back(t < data.treatments.size() && data.highest_dose(t) > 0);
  }
  for (std::size_t single = 0; single < singles(); ++single) regimens_.push_back({single});
  const std::size_t n = drugs_.size();
  for (std::size_t a = 0; screen.pairs && a < n; ++a) {
    for (std::size_t b = 0; b < n; ++b) {
      if (!may_pair(a, b)) continue;
      if (a < b) regimens_.push_back({1 + a, 1 + b});
      if (screen.delay) regimens_.push_back({1 + a, 1 + n + b});
    }
  }
}

bool Regimens::may_pair(std::size_t a, std::size_t b) const {
  const auto adds_nothing = [&](std::size_t added, std::size_t given) {
    return !is_tried_[added] && covers(treatments_[drugs_[given]], treatments_[drugs_[added]]);
  };
  return drugs_[a] != drugs_[b] && !adds_nothing(a, b) && !adds_nothing(b, a);
}

std::size_t Regimens::tried_part(std::size_t regimen) const {
  const auto is_tried = [&](std::size_t single) {
    return single > 0 && is_tried_[candidate_of(single)];
  };
  const auto [early, late] = regimens_[regimen];
  if (is_tried(early)) return is_tried(late) ? regimen : early;
  return is_tried(late) ? late : 0;
}

std::vector<std::size_t> Regimens::with_singles(std::span<const std::size_t> chosen) const {
  std::set<std::size_t> all{0};
  for (const std::size_t r : chosen) all.insert({r, regimens_[r].early, regimens_[r].late});
  return {all.begin(), all.end()};
}

Trial Regimens::trial_of(std::size_t regimen, std::size_t condition) const {
  Trial trial{{{0, screen_.conditions[condition]}}, screen_.times};
  trial.schedule.back().doses.resize(treatments_.size());
  for (const std::size_t single : {regimens_[regimen].early, regimens_[regimen].late}) {
    if (single == 0) continue;
    if (is_delayed(single))
      trial.schedule.push_back({screen_.delay.value_or(0), trial.schedule.back().doses});
    trial.schedule.back().doses[treatment_of(single)] =
        screen_.candidates[candidate_of(single)].dose;
  }
  return trial;
}

Plan Regimens::plan_of(std::span<const std::size_t> chosen) const {
  Plan plan{treatments_};
  for (std::size_t condition = 0; condition < screen_.conditions.size(); ++condition) {
    for (const std::size_t r : chosen) plan.trials.push_back(trial_of(r, condition));
  }
  return plan;
}

Matrix Regimens::readouts_of(const Matrix& values) const {
  const std::size_t times = screen_.times.size(), terms = screen_.conditions.size() * times;
  Matrix means(values.rows() / terms, screen_.readouts.size());
  for (std::size_t row = 0; row < values.rows(); ++row) {
    for (std::size_t k = 0; k < means.columns(); ++k)
      means(row / times % means.rows(), k) += values(row, screen_.readouts[k].signal) / terms;
  }
  return means;
}

}  // namespace sigweave::seldom
