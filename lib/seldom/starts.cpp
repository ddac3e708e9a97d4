#include "seldom/starts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "data/treatments.hpp"

namespace sigweave::seldom {

Starts::Starts(const data::Dataset& data, const Frame& frame)
    : data_(data), frame_(frame), experiments_(data.experiments.size()) {
  for (std::size_t t = 0; t < data.treatments.size(); ++t)
    tried_.push_back(data::applied_doses(data, t));
  for (std::size_t e = 0; e < experiments_.size(); ++e) {
    for (std::size_t t = 0; t < tried_.size(); ++t) {
      if (const double dose = data.experiments[e].doses[t]; dose > 0) experiments_[e][t] = dose;
    }
  }
}

std::vector<double> Starts::operator()(std::span<const double> doses) {
  Given corner;
  std::vector<std::tuple<double, std::size_t, double>> rises;  // a share of the way to a next dose
  for (std::size_t t = 0; t < tried_.size(); ++t) {
    if (doses[t] == 0) continue;
    const auto above = std::ranges::upper_bound(tried_[t], doses[t]);
    const double below = above == tried_[t].begin() ? 0 : *(above - 1);
    if (below > 0) corner[t] = below;
    if (above != tried_[t].end() && doses[t] > below)
      rises.emplace_back((doses[t] - below) / (*above - below), t, *above);
  }
  std::ranges::sort(rises, std::greater());
  std::vector<double> start = nearest(corner);
  for (const auto& [share, t, dose] : rises) {
    const std::vector<double>& from = nearest(corner);
    corner[t] = dose;
    const std::vector<double>& to = nearest(corner);
    for (std::size_t s = 0; s < start.size(); ++s) start[s] += share * (to[s] - from[s]);
  }
  return start;
}

/// Their mean. Experiments that lack a drug come before those that add one.
const std::vector<double>& Starts::nearest(const Given& asked) {
  const auto [entry, is_new] = known_.try_emplace(asked, frame_.signals());
  if (!is_new) return entry->second;
  std::vector<std::tuple<int, double, bool>> distances;
  distances.reserve(experiments_.size());
  for (std::size_t e = 0; e < experiments_.size(); ++e) {
    int extra_drugs = 0;
    double drug_gap = 0;
    bool other_stimuli = false;
    const auto compare = [&](std::size_t t, double had, double wanted) {
      if (data_.treatments[t].is_inhibitor()) {
        extra_drugs += wanted == 0 ? 1 : 0;
        drug_gap += std::abs(had - wanted) / frame_.cues[t].largest_dose;
      } else if (had != wanted) {
        other_stimuli = true;
      }
    };
    for (const auto& [t, dose] : asked) compare(t, data_.experiments[e].doses[t], dose);
    for (const auto& [t, dose] : experiments_[e]) {
      if (!asked.contains(t)) compare(t, dose, 0);
    }
    distances.emplace_back(extra_drugs, drug_gap, other_stimuli);
  }
  const auto least = std::ranges::min(distances);
  const auto count = static_cast<double>(std::ranges::count(distances, least));
  for (std::size_t e = 0; e < distances.size(); ++e) {
    for (std::size_t s = 0; distances[e] == least && s < frame_.signals(); ++s)
      entry->second[s] += frame_.initial(e, s) / count;
  }
  return entry->second;
}

}  // namespace sigweave::seldom
