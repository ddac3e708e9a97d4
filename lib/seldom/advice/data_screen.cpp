#include "seldom/advice/data_screen.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "seldom/forecast.hpp"
#include "seldom/predict/borrowing.hpp"
#include "seldom/predict/out_of_bag.hpp"

namespace sigweave::seldom {
namespace {

/// `chosen` starts with regimen 0, which is the others' control.
void forecast_some(const Ensemble& ensemble, const Regimens& regimens,
                   std::span<const std::size_t> chosen, const Mapper& map, DataScreen& result) {
  const Screen& screen = regimens.screen();
  const std::size_t times = screen.times.size(), of_condition = chosen.size() * times;
  Controlled controlled{regimens.plan_of(chosen)};
  for (std::size_t row = 0; row < screen.conditions.size() * of_condition; ++row)
    controlled.rows.push_back(row - row % of_condition + row % times);
  const Forecast forecast = forecast_changes(ensemble, controlled, Estimate::best, map);
  if (forecast.estimate.rows() == 0) return;  // this rank only helps
  const Matrix changes = regimens.readouts_of(forecast.estimate);
  const Matrix uppers = regimens.readouts_of(forecast.bands.back().upper);
  for (std::size_t i = 1; i < chosen.size(); ++i) {
    for (std::size_t k = 0; k < changes.columns(); ++k) {
      const double span = ensemble.frame.scales[screen.readouts[k].signal].span;
      result.known(chosen[i], k) = changes(i, k) / span;
      result.doubt(chosen[i], k) =
          (uppers(i, k) - changes(i, k)) / span / BlendWeights().half_widths.back();
    }
  }
}

void forecast_tried(const Ensemble& ensemble, const Regimens& regimens, const Mapper& map,
                    DataScreen& result) {
  constexpr std::size_t most_values = 10'000'000;  // of the members' trajectories, at once
  const std::size_t values = regimens.plan_of(std::vector<std::size_t>{0}).rows() *
                             ensemble.frame.signals() * ensemble.members.size();
  std::vector<std::size_t> chosen{0};
  for (std::size_t r = 1; r < regimens.size(); ++r) {
    if (regimens.tried_part(r) == r) chosen.push_back(r);
    const bool is_due = r + 1 == regimens.size() || chosen.size() * values > most_values;
    if (chosen.size() == 1 || !is_due) continue;
    forecast_some(ensemble, regimens, chosen, map, result);
    chosen.resize(1);
  }
}

/// One trial with every untried candidate, but for those whose target was never read.
Plan with_all_untried(const Frame& frame, const Regimens& regimens) {
  const auto is_unread = [&](const std::string& node) {
    return frame.is_unread(frame.source_of(node).value_or(frame.sources()));
  };
  std::vector<double> doses(regimens.treatments().size());
  for (std::size_t single = 1; single < regimens.singles(); ++single) {
    const std::size_t t = regimens.treatment_of(single);
    if (regimens.tried_part(single) == 0 &&
        std::ranges::none_of(regimens.treatments()[t].targets, is_unread))
      doses[t] = 1;
  }
  return {regimens.treatments(), {{{{0, doses}}, {}}}};
}

/// A new inhibitor borrows what the tried drugs add to its partner, if that is a tried one. Two new
/// ones borrow the sum of what each does alone.
void add_borrowed(const Ensemble& ensemble, const Regimens& regimens, double weight,
                  const Mapper& map, DataScreen& result) {
  std::map<std::size_t, std::vector<std::size_t>> by_tried_part;
  for (std::size_t r = 1; r < regimens.size(); ++r) {
    if (regimens.tried_part(r) != r) by_tried_part[regimens.tried_part(r)].push_back(r);
  }
  if (by_tried_part.empty()) return;
  const Experience experience(ensemble);
  const Borrowing borrowing(ensemble, experience, with_all_untried(ensemble.frame, regimens), map);
  const auto situation_of = [&](std::size_t regimen) {
    return experience.situation_of(regimens.plan_of({&regimen, 1}));
  };
  for (const auto& [part, wholes] : by_tried_part) {
    const Borrowing::Tried tried = borrowing.tried_effects(situation_of(part).places);
    for (const std::size_t r : wholes) {
      const std::span<double> known = result.known.row(r);
      if (const auto [early, late] = regimens[r]; part == 0 && late > 0) {
        std::ranges::transform(result.known.row(early), result.known.row(late), known.begin(),
                               std::plus());
        continue;
      }
      smooth::Moments loan = borrowing.at(situation_of(r), tried);
      std::ranges::transform(result.known.row(part), regimens.readouts_of(loan.mean).row(0),
                             known.begin(),
                             [&](double own, double lent) { return own + weight * lent; });
      for (double& variance : loan.variance.flat()) variance = std::sqrt(variance);
      std::ranges::copy(regimens.readouts_of(loan.variance).row(0), result.doubt.row(r).begin());
    }
  }
}

}  // namespace

DataScreen screen_with_data(const Ensemble& ensemble, const Regimens& regimens, const Mapper& map) {
  const BlendWeights weights = blend_of(ensemble, map).weights;
  const Matrix zeros(regimens.size(), regimens.screen().readouts.size());
  DataScreen result{zeros, zeros, weights.effect};
  forecast_tried(ensemble, regimens, map, result);
  add_borrowed(ensemble, regimens, weights.borrowed, map, result);
  return result;
}

}  // namespace sigweave::seldom
