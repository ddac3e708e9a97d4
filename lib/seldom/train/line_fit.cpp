#include "seldom/train/line_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "data/panel.hpp"
#include "seldom/train/assessment.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/resolution.hpp"

namespace sigweave::seldom {

LineFitter::LineFitter(const Problem& panel) : panel_(panel) {
  if (!panel.data.is_panel()) return;
  std::size_t first = 0;
  for (data::Dataset& line : data::split_lines(panel.data)) {
    firsts_.push_back(first);
    first += line.experiments.size();
    lines_.emplace_back(panel, std::move(line), panel.frame.lines[lines_.size()]);
  }
  if (panel.settings.network) gates_ = truth_tables(panel);
  levels_ = source_levels({panel.recipe(), panel.data, panel.frame});
}

void LineFitter::operator()(const Ddn& ddn, Member& member) const {
  if (lines_.empty()) return;
  const std::vector<double> weights = bootstrap_weights(panel_, ddn);
  std::vector<Member> lines(lines_.size());
  in_tasks(lines.size(), [&](std::size_t l) {
    const auto first = weights.begin() + firsts_[l];
    std::vector own(first, first + lines_[l].data.experiments.size());
    own.resize(lines_[l].courses.size(), 1);
    lines[l] = fit(lines_[l], own, member);
  });
  std::vector<double> squares;
  squares.reserve(lines.size());
  for (const Member& line : lines) squares.push_back(square(line.rmse));
  member.rmse = member.unreduced_rmse = std::sqrt(mean(squares));
  member.lines = std::move(lines);
}

Member LineFitter::fit(const Problem& line, std::span<const double> weights,
                       const Member& common) const {
  const Recipe& recipe = line.recipe();
  const ode::Readings readings = make_readings(line, weights);
  const FitOptions options{recipe.panel.evaluations,
                           {.gates = gates_, .departs = true, .anchor = &common.model}};
  ode::Grid grid = make_grid(line, gates_.empty() ? recipe.grid.first : recipe.grid.first_given);
  Member member = common;
  fit_on_grid(line, member.model, grid, discounted(readings, member.model, grid), options);
  fit_until_faithful(line, member.model, grid, discounted(readings, member.model, grid), options);
  std::optional<Assessment> verdict = assess(line, member.model, weights);
  if (!verdict) verdict = assess(line, member.model = common.model, weights);
  member.gains = gains_of(member.model, common);
  member.rmse = member.unreduced_rmse = verdict ? verdict->rmse : HUGE_VAL;
  member.aic = verdict ? verdict->aic : HUGE_VAL;
  return member;
}

std::vector<double> LineFitter::gains_of(const ode::Model& model, const Member& common) const {
  constexpr double faint = 0.02;  // in model units
  std::vector<double> gains = common.gains;
  if (!panel_.settings.reduce) return gains;
  auto gain = gains.begin();
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    for (const ode::Regulator& edge : model.nodes[i].regulators) {
      const auto size_in = [&](const ode::Model& one) {
        return std::abs(effect_of(one.nodes[i], levels_, edge.source)) + faint;
      };
      *gain++ *= square(size_in(model) / size_in(common.model));
    }
  }
  return gains;
}

}  // namespace sigweave::seldom
