#include "seldom/train/line_parts.hpp"

#include <algorithm>
#include <ranges>

#include "base/threads.hpp"

namespace sigweave::seldom {

LineParts::LineParts(const Problem& problem, const ode::Grid& grid, const ode::Readings& readings)
    : problem_(problem) {
  std::vector<std::vector<std::size_t>> lines(problem.data.lines.size());
  if (lines.empty()) return;
  for (const std::size_t e : with_weight(readings, grid.experiments)) {
    if (e < problem.data.experiments.size()) lines[problem.data.experiments[e].line].push_back(e);
  }
  for (const std::vector<std::size_t>& line : lines) {
    if (line.empty()) continue;
    Part& part = parts_.emplace_back(line, some_experiments(grid, readings, line));
    for (std::size_t state = 0; state < readings.weights.columns(); ++state)
      part.readings.push_back(std::max(1.0, count_readings(part.data.readings, state)));
  }
}

void LineParts::sum_costs(std::span<Attempt* const> nodes, Freedom freedom) const {
  if (parts_.empty()) return;
  freedom.departs = true;
  for (Attempt* node : nodes) node->cost = 0;
  std::vector<Attempt> own(nodes.size());
  const auto pointers = own | std::views::transform([](Attempt& one) { return &one; }) |
                        std::ranges::to<std::vector>();
  for (const Part& part : parts_) {
    for (auto [line, common] : std::views::zip(own, nodes)) {
      line = *common;
      line.expected_loss = part.readings[line.first_state];
    }
    fit_on_grid(problem_, pointers, part.data.grid, part.data.readings,
                {problem_.recipe().panel.node_evaluations, freedom});
    for (auto [line, common] : std::views::zip(own, nodes)) common->cost += line.cost;
  }
}

void LineParts::follow_lines(const ode::Model& common, ode::LaneTable& states) const {
  in_tasks(parts_.size(), [&](std::size_t p) {
    const auto& [grid, readings] = parts_[p].data;
    ode::Model own = common;
    fit_on_grid(problem_, own, grid, discounted(readings, own, grid),
                {problem_.recipe().panel.evaluations, {.departs = true}});
    const ode::LaneTable levels =
        ode::grid_states(own, grid, readings.initial, ode::Keep::every_step);
    for (std::size_t cell = 0; cell < states.rows() * states.columns(); ++cell) {
      for (const auto [place, e] : std::views::enumerate(parts_[p].experiments))
        states(0, cell)[e] = levels(0, cell)[place];
    }
  });
}

}  // namespace sigweave::seldom
