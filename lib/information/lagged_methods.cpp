#include "information/lagged_methods.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "information/entropy.hpp"
#include "information/mutual_information.hpp"
#include "information/static_methods.hpp"

namespace sigweave::information {
namespace {

// What each row read `lag` steps earlier in its course.
Discrete delayed(const Discrete& variable, std::span<const std::size_t> step, std::size_t lag) {
  Discrete earlier{std::vector<int>(step.size()), variable.levels};
  for (std::size_t row = 0; row < step.size(); ++row) {
    if (step[row] >= lag) earlier.level[row] = variable.level[row - lag];
  }
  return earlier;
}

std::vector<Discrete> delayed(std::vector<Discrete> variables, std::span<const std::size_t> step,
                              std::size_t lag) {
  for (Discrete& variable : variables) variable = delayed(variable, step, lag);
  return variables;
}

struct BestDelay {
  Matrix information;
  Array2<std::size_t> lag;
};

BestDelay best_delays(const std::vector<Discrete>& sources, const std::vector<Discrete>& targets,
                      std::span<const std::size_t> step, std::size_t min_lag, std::size_t max_lag) {
  const std::size_t n = sources.size();
  BestDelay best{Matrix(n, n), Array2<std::size_t>(n, n)};
  for (std::size_t lag = min_lag; lag <= max_lag; ++lag) {
    const Matrix information = lag == 0 ? mutual_information(sources, targets)
                                        : mutual_information(delayed(sources, step, lag), targets);
    for (std::size_t cell = 0; cell < n * n; ++cell) {
      if (information.flat()[cell] <= best.information.flat()[cell]) continue;
      best.information.flat()[cell] = information.flat()[cell];
      best.lag.flat()[cell] = lag;
    }
  }
  return best;
}

// The first step at which a variable has, on average over the courses, left its starting value by
// a fifth of its largest such departure. An input that is held constant changes at step 0.
std::size_t first_change(const TimeCourses& courses, std::size_t variable) {
  std::vector<std::vector<double>> departures;
  for (std::size_t row = 0; row < courses.step.size(); ++row) {
    const std::size_t step = courses.step[row];
    departures.resize(std::max(departures.size(), step + 1));
    departures[step].push_back(
        std::abs(courses.samples(row, variable) - courses.samples(row - step, variable)));
  }
  double largest = 0;
  for (const auto& at_step : departures) largest = std::fmax(largest, mean(at_step));
  for (std::size_t step = 0; step < departures.size(); ++step) {
    if (mean(departures[step]) >= 0.2 * largest) return step;
  }
  return 0;
}

// The mean of the information between unrelated variables, plus a twentieth of its spread.
double chance_level(const std::vector<Discrete>& variables, std::span<const std::size_t> step,
                    std::size_t max_lag) {
  constexpr std::size_t enough = 30;
  const std::vector<Discrete> some(variables.begin(),
                                   variables.begin() + std::min(variables.size(), enough));
  std::vector<Discrete> shuffled = some;
  Random random(0);
  for (Discrete& variable : shuffled) random.shuffle(variable.level);
  Matrix information = best_delays(shuffled, some, step, 1, max_lag).information;
  for (std::size_t v = 0; v < some.size(); ++v) information(v, v) = missing;
  return mean(information.flat()) + 0.05 * std::sqrt(variance(information.flat()));
}

Discrete joint(const Discrete& x, const Discrete& y) {
  Discrete both{std::vector<int>(x.level.size()), x.levels * y.levels};
  for (std::size_t s = 0; s < x.level.size(); ++s) {
    if (x.level[s] > 0 && y.level[s] > 0) both.level[s] = (x.level[s] - 1) * y.levels + y.level[s];
  }
  return both;
}

// The entropy of a target y given what is known, with Miller and Madow's correction: without it any
// further condition would seem to help.
class Uncertainty {
 public:
  Uncertainty(const Discrete& y, const Discrete& known, std::span<const double> c_log_c)
      : c_log_c_(c_log_c),
        y_levels_(y.levels),
        cells_(known.levels * y.levels),
        cell_(y.level.size()) {
    for (std::size_t s = 0; s < cell_.size(); ++s) {
      const bool present = y.level[s] > 0 && known.level[s] > 0;
      cell_[s] = present ? (known.level[s] - 1) * y.levels + y.level[s] - 1 : cells_;
    }
  }

  // H(y | known).
  double entropy() const {
    std::vector<int> counts(cells_ + 1);
    for (const int cell : cell_) ++counts[cell];
    const double samples = static_cast<double>(cell_.size()) - counts.back();
    return samples > 0 ? summed_entropy(std::span(counts).first(cells_)) / samples : 0;
  }

  // H(y | known) - H(y | known, x), both over the samples that have x.
  double removed_by(const Discrete& x) {
    const int stride = cells_ + 1;
    counts_.assign((x.levels + 1) * stride, 0);
    for (std::size_t s = 0; s < cell_.size(); ++s) ++counts_[x.level[s] * stride + cell_[s]];
    pooled_.assign(cells_, 0);
    double left = 0;
    for (int level = 1; level <= x.levels; ++level) {
      const std::span<const int> part = std::span(counts_).subspan(level * stride, cells_);
      left += summed_entropy(part);
      std::ranges::transform(part, pooled_, pooled_.begin(), std::plus());
    }
    const int samples = std::reduce(pooled_.begin(), pooled_.end());
    return samples > 0 ? (summed_entropy(pooled_) - left) / samples : 0;
  }

 private:
  // Over all the samples of a table of counts, with a row for each level of what is known.
  double summed_entropy(std::span<const int> counts) const {
    double sum = 0;
    int freedom = 0;
    for (; !counts.empty(); counts = counts.subspan(y_levels_)) {
      int row = 0;
      double cells = 0;
      for (const int count : counts.first(y_levels_)) {
        cells += c_log_c_[count];
        freedom += count > 0;
        row += count;
      }
      sum += c_log_c_[row] - cells;
      freedom -= row > 0;
    }
    return sum + 0.5 * freedom;
  }

  std::span<const double> c_log_c_;
  int y_levels_;
  int cells_;
  // Each sample's cell of the table; `cells_` where a value is missing.
  std::vector<int> cell_;
  std::vector<int> counts_;
  std::vector<int> pooled_;
};

// The share of the target's entropy that each regulator removes; 0 for those not taken.
std::vector<double> entropy_reductions(std::span<const Discrete* const> regulators,
                                       const Discrete& target, std::size_t itself,
                                       std::span<const double> c_log_c) {
  constexpr int rounds = 3;
  constexpr double rounding = 1e-13;
  std::vector<double> reductions(regulators.size());
  Discrete known{std::vector<int>(target.level.size(), 1), 1};
  const double whole = Uncertainty(target, known, c_log_c).entropy();
  for (int round = 0; round < rounds && whole > 0; ++round) {
    Uncertainty uncertainty(target, known, c_log_c);
    std::size_t best = itself;
    double most = 0;
    for (std::size_t v = 0; v < regulators.size(); ++v) {
      if (v == itself || reductions[v] > 0) continue;
      const double removed = uncertainty.removed_by(*regulators[v]);
      if (removed <= most + rounding) continue;
      best = v;
      most = removed;
    }
    if (best == itself) break;
    reductions[best] = most / whole;
    known = joint(known, *regulators[best]);
  }
  return reductions;
}

}  // namespace

Matrix time_delay_aracne(const TimeCourses& courses, const LagOptions& options) {
  const std::vector<Discrete> variables = discretize(courses.samples);
  Matrix influence =
      best_delays(variables, variables, courses.step, 1, options.max_lag).information;
  const double threshold = chance_level(variables, courses.step, options.max_lag);

  std::vector<std::size_t> onset(variables.size());
  for (std::size_t v = 0; v < onset.size(); ++v) onset[v] = first_change(courses, v);
  for (std::size_t i = 0; i < onset.size(); ++i) {
    for (std::size_t j = 0; j < onset.size(); ++j) {
      if (onset[i] > onset[j] || influence(i, j) <= threshold) influence(i, j) = 0;
    }
  }
  return aracne(influence, 0.15);
}

Matrix mider(const TimeCourses& courses, const LagOptions& options) {
  // Few bins, since up to four variables are counted jointly.
  const auto bins = static_cast<std::size_t>(std::pow(courses.step.size(), 0.25));
  const std::vector<Discrete> variables =
      discretize(courses.samples, {.bins = std::max<std::size_t>(bins, 2)});
  const std::size_t n = variables.size();
  const auto lag = best_delays(variables, variables, courses.step, 0, options.max_lag).lag;

  std::vector<std::vector<Discrete>> earlier;  // by lag
  for (std::size_t steps = 0; steps <= std::max<std::size_t>(std::ranges::max(lag.flat()), 1);
       ++steps) {
    earlier.push_back(delayed(variables, courses.step, steps));
  }
  const std::vector<double> c_log_c = c_log_c_table(courses.step.size());
  const auto transfer_entropy = [&](std::size_t source, std::size_t target) {
    return Uncertainty(variables[target], earlier[1][target], c_log_c)
        .removed_by(earlier[1][source]);
  };

  Matrix scores(n, n);
  std::vector<const Discrete*> regulators(n);
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < n; ++i) regulators[i] = &earlier[lag(i, j)][i];
    const std::vector<double> reductions = entropy_reductions(regulators, variables[j], j, c_log_c);
    for (std::size_t i = 0; i < n; ++i) {
      if (reductions[i] == 0) continue;
      const bool forward = transfer_entropy(i, j) >= transfer_entropy(j, i);
      double& score = forward ? scores(i, j) : scores(j, i);
      score = std::max(score, reductions[i]);
    }
  }
  return scores;
}

}  // namespace sigweave::information
