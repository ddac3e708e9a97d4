#include "seldom/train/grid_data.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "ode/grid/from_courses.hpp"
#include "ode/grid/loss.hpp"

namespace sigweave::seldom {
namespace {

/// Calls visit(experiment, row of the observations, knot) for every row.
template <class Visit>
void for_each_row(const Problem& problem, Visit visit) {
  const Observations& observed = problem.observed;
  const std::vector<double> knots = knots_of(problem.courses);
  for (std::size_t e = 0; e < observed.experiments(); ++e) {
    for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
      const auto after = std::ranges::upper_bound(knots, observed.times[row]);
      visit(e, row, static_cast<std::size_t>(after - knots.begin()) - 1);
    }
  }
}

/// Of `count` replicates about the model.
double variance_of_mean(const Problem& problem, std::size_t signal, double count) {
  return square(problem.frame.noise[signal]) / count + square(problem.recipe().readouts.misfit);
}

/// Experiments x knots: one signal's course, without gaps.
Matrix courses_at_knots(const Problem& problem, std::size_t signal,
                        const std::vector<double>& knots) {
  Matrix courses(problem.observed.experiments(), knots.size(), missing);
  for_each_row(problem, [&](std::size_t e, std::size_t row, std::size_t knot) {
    courses(e, knot) = problem.observed.means(row, signal);
  });
  const double centre = mean(courses.flat());
  for (std::size_t e = 0; e < courses.rows(); ++e) {
    if (const double start = problem.courses[e].initial[signal]; !is_missing(start))
      courses(e, 0) = start;
    if (!fill_gaps(courses.row(e), knots))
      std::ranges::fill(courses.row(e), is_missing(centre) ? 0.5 : centre);
  }
  return courses;
}

/// Experiments x states: each experiment's share of a state's weight.
Matrix weight_shares(const ode::Readings& readings, std::size_t experiments) {
  Matrix shares(experiments, readings.weights.columns());
  for (std::size_t s = 0; s < shares.columns(); ++s) {
    double total = 0;
    for (std::size_t row = 0; row < readings.weights.rows(); ++row) {
      for (std::size_t e = 0; e < experiments; ++e) {
        shares(e, s) += readings.weights(row, s)[e];
        total += readings.weights(row, s)[e];
      }
    }
    for (std::size_t e = 0; total > 0 && e < experiments; ++e) shares(e, s) /= total;
  }
  return shares;
}

}  // namespace

ode::Grid make_grid(const Problem& problem, std::size_t steps) {
  return make_grid(problem, ode::intervals_between(knots_of(problem.courses), steps));
}

ode::Grid make_grid(const Problem& problem, std::vector<ode::Interval> intervals) {
  return ode::grid_of(problem.courses, knots_of(problem.courses), std::move(intervals));
}

ode::Readings make_readings(const Problem& problem, std::span<const double> experiment_weights) {
  const Frame& frame = problem.frame;
  const std::size_t experiments = problem.courses.size();
  const ode::LaneTable zeros(knots_of(problem.courses).size(), frame.states.size(), experiments);
  ode::Readings readings{
      {1, frame.states.size(), experiments, static_cast<float>(missing)}, zeros, zeros};
  for (std::size_t e = 0; e < experiments; ++e) {
    for (std::size_t s = 0; s < frame.signals(); ++s)
      readings.initial(0, s)[e] = static_cast<float>(problem.courses[e].initial[s]);
  }
  for_each_row(problem, [&](std::size_t e, std::size_t row, std::size_t knot) {
    for (std::size_t s = 0; s < frame.signals(); ++s) {
      const double count = problem.observed.counts(row, s);
      if (count == 0 || (knot == 0 && !problem.learns_initial[s])) continue;
      const double variance = variance_of_mean(problem, s, count);
      readings.values(knot, s)[e] = static_cast<float>(problem.observed.means(row, s));
      readings.weights(knot, s)[e] = static_cast<float>(experiment_weights[e] / variance);
    }
  });
  return readings;
}

double count_readings(const ode::Readings& readings, std::size_t node) {
  std::ptrdiff_t count = 0;
  for (std::size_t row = 0; row < readings.weights.rows(); ++row) {
    count += std::count_if(readings.weights(row, node), readings.weights(row, node + 1),
                           [](float weight) { return weight > 0; });
  }
  return static_cast<double>(count);
}

void divide_weights(ode::Readings& readings, std::size_t node, double divisor) {
  for (std::size_t row = 0; row < readings.weights.rows(); ++row) {
    for (float& weight : std::span(readings.weights(row, node), readings.weights.stride()))
      weight /= static_cast<float>(divisor);
  }
}

ode::Readings discounted(ode::Readings readings, const ode::Model& model, const ode::Grid& grid) {
  const ode::LaneTable states =
      ode::grid_states(model, grid, readings.initial, ode::Keep::interval_ends);
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    double loss = 0;
    for (std::size_t row = 0; row < states.rows(); ++row) {
      for (std::size_t e = 0; e < grid.experiments; ++e) {
        loss += readings.weights(row, node)[e] *
                square(states(row, node)[e] - readings.values(row, node)[e]);
      }
    }
    divide_weights(readings, node, std::fmax(loss / count_readings(readings, node), 1));
  }
  return readings;
}

ode::LaneTable interpolate_data(const Problem& problem, const ode::Grid& grid) {
  const std::vector<double> knots = knots_of(problem.courses);
  ode::LaneTable levels(grid.log_inputs.rows(), problem.frame.signals(), grid.experiments);
  for (std::size_t s = 0; s < levels.columns(); ++s) {
    const Matrix courses = courses_at_knots(problem, s, knots);
    for (std::size_t e = 0; e < grid.experiments; ++e) {
      std::size_t step = 0;
      for (std::size_t k = 0; k < knots.size(); ++k) {
        const std::size_t steps = grid.intervals[k].steps;
        for (std::size_t j = 1; j <= steps; ++j) {
          const double level = std::lerp(courses(e, k > 0 ? k - 1 : 0), courses(e, k),
                                         static_cast<double>(j) / static_cast<double>(steps));
          levels(step++, s)[e] = static_cast<float>(std::clamp(level, 0.0, 1.0));
        }
      }
    }
  }
  return levels;
}

ode::Grid driven_by(const ode::LaneTable& levels, const ode::Grid& grid, std::size_t most_steps) {
  std::vector<ode::Interval> intervals = grid.intervals;
  std::vector<std::size_t> kept;
  for (ode::Interval& interval : intervals) {
    std::size_t skip = 1;
    for (; interval.steps > most_steps && interval.steps % 2 == 0; skip *= 2)
      interval = {interval.step * 2, interval.steps / 2};
    for (std::size_t k = 0; k < interval.steps; ++k)
      kept.push_back(kept.empty() ? 0 : kept.back() + skip);
  }
  const std::size_t states = levels.columns();
  ode::Grid driven{grid.experiments,
                   std::move(intervals),
                   {kept.size(), states + grid.log_inputs.columns(), grid.experiments},
                   grid.doses,
                   grid.start};
  for (std::size_t row = 0; row < kept.size(); ++row) {
    const std::size_t step = kept[row];
    std::transform(levels(step, 0), levels(step, states), driven.log_inputs(row, 0),
                   ode::log_level);
    std::copy(grid.log_inputs(step, 0), grid.log_inputs(step + 1, 0),
              driven.log_inputs(row, states));
  }
  return driven;
}

GridData some_experiments(const ode::Grid& grid, const ode::Readings& readings,
                          std::span<const std::size_t> chosen) {
  const std::size_t count = chosen.size();
  const auto pick = [&](const ode::LaneTable& all) {
    ode::LaneTable some(all.rows(), all.columns(), count);
    for (std::size_t cell = 0; cell < all.rows() * all.columns(); ++cell) {
      for (std::size_t e = 0; e < count; ++e) some(0, cell)[e] = all(0, cell)[chosen[e]];
    }
    return some;
  };
  return {{count, grid.intervals, pick(grid.log_inputs), pick(grid.doses), grid.start},
          {pick(readings.initial), pick(readings.values), pick(readings.weights)}};
}

GridData heaviest_experiments(const ode::Grid& grid, const ode::Readings& readings,
                              std::size_t count) {
  const Matrix shares = weight_shares(readings, grid.experiments);
  std::vector<double> largest(grid.experiments);
  for (std::size_t e = 0; e < largest.size(); ++e) largest[e] = std::ranges::max(shares.row(e));
  std::vector<std::size_t> chosen = highest_first(largest);
  chosen.resize(count);
  GridData part = some_experiments(grid, readings, chosen);
  for (std::size_t s = 0; s < shares.columns(); ++s) {
    double kept = 0;
    for (const std::size_t e : chosen) kept += shares(e, s);
    if (kept > 0) divide_weights(part.readings, s, kept);
  }
  return part;
}

std::vector<std::size_t> with_weight(const ode::Readings& readings, std::size_t experiments) {
  const Matrix shares = weight_shares(readings, experiments);
  std::vector<std::size_t> chosen;
  for (std::size_t e = 0; e < experiments; ++e) {
    if (std::ranges::max(shares.row(e)) > 0) chosen.push_back(e);
  }
  return chosen.empty() ? std::vector<std::size_t>{0} : chosen;
}

Matrix squared_grid_errors(const Problem& problem, const ode::LaneTable& exact,
                           const ode::Grid& grid, const ode::LaneTable& states) {
  const Observations& observed = problem.observed;
  Matrix misses(observed.times.size(), problem.frame.signals());
  for_each_row(problem, [&](std::size_t e, std::size_t row, std::size_t knot) {
    for (std::size_t s = 0; s < misses.columns(); ++s)
      misses(row, s) = square(observed.means(row, s) - exact(knot, s)[e]);
  });
  std::vector<double> variances;
  variances.reserve(misses.columns());
  for (std::size_t s = 0; s < misses.columns(); ++s)
    variances.push_back(std::fmax(variance_of_mean(problem, s, 1), mean(misses.column(s))));
  Matrix errors(grid.intervals.size(), misses.columns());
  const double share = static_cast<double>(errors.rows()) / static_cast<double>(misses.rows());
  for_each_row(problem, [&](std::size_t e, std::size_t /*row*/, std::size_t knot) {
    // Time zero's error arises in the pre-incubation, not in the step of length zero after it.
    const std::size_t interval = knot > 0 && grid.intervals[knot].step == 0 ? knot - 1 : knot;
    for (std::size_t s = 0; s < errors.columns(); ++s)
      errors(interval, s) += share * square(states(knot, s)[e] - exact(knot, s)[e]) / variances[s];
  });
  return errors;
}

}  // namespace sigweave::seldom
