#include "pbtn/forecast.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "pbtn/walker.hpp"

namespace sigweave::pbtn {
namespace {

/// In lengths of the last interval.
constexpr double furthest_extrapolation = 20;

/// Simulations a sample: up to 128, or so many that all of them leave a standard error under 0.003.
std::size_t runs_for(std::size_t draws) {
  return std::bit_ceil(std::clamp<std::size_t>(32768 / draws, 16, 128));
}

void check_time(std::span<const double> known, double time) {
  const double limit = known.back() + furthest_extrapolation * (known.back() - known.end()[-2]);
  if (time < known.front() || time > limit) {
    throw InputError("time {} is outside the limits of {} to {} that this run can predict", time,
                     known.front(), limit);
  }
}

std::size_t step_at(double time, std::span<const double> known, std::span<const float> steps) {
  double before = 0;
  std::size_t k = 0;
  for (; k + 1 < steps.size() && time > known[k + 1]; ++k) before += steps[k];
  return std::lround(before + steps[k] * (time - known[k]) / (known[k + 1] - known[k]));
}

}  // namespace

std::vector<Matrix> forecast(const Posterior& posterior,
                             std::span<const data::Treatment> treatments,
                             std::span<const double> doses, std::span<const double> times,
                             std::size_t most_draws) {
  Problem problem = posterior.problem;
  for (const double time : times) check_time(problem.times, time);
  problem.held = {problem.nodes.size(), 1};
  std::ranges::copy(problem.hold(treatments, doses), problem.held.flat().begin());
  problem.readings = {{problem.nodes.size(), 1}};
  const std::vector<Record>& records = posterior.draws.records;
  const std::size_t draws = std::min(most_draws, records.size()), runs = runs_for(draws);
  const Lanes lanes(problem, posterior.gamma, runs);
  const Layout& layout = lanes.layout();

  std::vector tables(times.size(), Matrix(draws, layout.nodes));
#pragma omp parallel for schedule(static)
  for (std::size_t d = 0; d < draws; ++d) {
    Random random(0, d);
    const std::size_t record = (d * records.size() + random.below(records.size())) / draws;
    const Parameters& parameters = records[record].parameters;
    const std::span steps = layout.all_steps(parameters);
    std::multimap<std::size_t, std::size_t> due;
    for (std::size_t t = 0; t < times.size(); ++t) {
      due.emplace(step_at(times[t], problem.times, steps), t);
    }
    Walker walker(lanes);
    const kernel::Dynamics dynamics = lanes.dynamics(parameters);
    for (std::size_t layer = 0; !due.empty(); ++layer) {
      walker.step(dynamics, layer == 0 ? lanes.readings(0) : nullptr, random);
      for (; !due.empty() && due.begin()->first == layer; due.erase(due.begin())) {
        for (std::size_t i = 0; i < layout.nodes; ++i) {
          const float* on = walker.states(i);
          tables[due.begin()->second](d, i) = std::reduce(on, on + runs) / runs;
        }
      }
    }
  }
  return tables;
}

Matrix predict(const Posterior& posterior, const data::Design& design) {
  std::map<std::vector<double>, std::map<double, std::vector<std::size_t>>> conditions;
  for (std::size_t r = 0; r < design.rows.size(); ++r) {
    conditions[design.rows[r].doses][design.rows[r].time].push_back(r);
  }
  Matrix chances(design.rows.size(), posterior.problem.nodes.size());
  for (const auto& [doses, rows_by_time] : conditions) {
    std::vector<double> times;
    for (const auto& [time, rows] : rows_by_time) times.push_back(time);
    const std::vector<Matrix> tables = forecast(posterior, design.treatments, doses, times);
    for (std::size_t t = 0; t < times.size(); ++t) {
      for (std::size_t i = 0; i < chances.columns(); ++i) {
        const double chance = mean(tables[t].column(i));
        for (const std::size_t row : rows_by_time.at(times[t])) chances(row, i) = chance;
      }
    }
  }
  return chances;
}

}  // namespace sigweave::pbtn
