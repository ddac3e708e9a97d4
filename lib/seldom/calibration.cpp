#include "seldom/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::seldom {
namespace {

struct GroupEffects {
  Matrix means;
  double variance = 0;
};

/// Takes each group's mean, column by column, out of `values` (experiments x columns), shrunk by
/// v / (v + s^2 / n): v is the variance between groups and s^2 that within, both over all columns.
GroupEffects take_group_means(Matrix& values, const std::vector<std::size_t>& group_of) {
  Matrix means(std::ranges::max(group_of) + 1, values.columns());
  Matrix counts = means;
  double squares = 0, readings = 0;
  for (std::size_t e = 0; e < values.rows(); ++e) {
    for (std::size_t c = 0; c < values.columns(); ++c) {
      if (is_missing(values(e, c))) continue;
      double& centre = means(group_of[e], c);
      centre += (values(e, c) - centre) / ++counts(group_of[e], c);
      squares += square(values(e, c));
      ++readings;
    }
  }
  double between = 0, cells = 0;
  for (std::size_t i = 0; i < means.flat().size(); ++i) {
    between += counts.flat()[i] * square(means.flat()[i]);
    cells += counts.flat()[i] > 0 ? 1 : 0;
  }
  // Without replication inside a group nothing is known to recur.
  const double within = (squares - between) / (readings - cells);
  const double variance =
      readings > cells ? std::max(0.0, (between - cells * within) / readings) : 0;
  for (std::size_t i = 0; i < means.flat().size(); ++i) {
    const double evidence = variance * counts.flat()[i];
    means.flat()[i] *= evidence > 0 ? evidence / (evidence + within) : 0;
  }
  for (std::size_t e = 0; e < values.rows(); ++e) {
    for (std::size_t c = 0; c < values.columns(); ++c) values(e, c) -= means(group_of[e], c);
  }
  return {std::move(means), variance};
}

/// An experiment's residuals are correlated over time, so their level after time zero and their
/// shape about it are analysed apart, as is time zero.
struct SplitResiduals {
  Matrix start, level, shape;

  explicit SplitResiduals(const Matrix& residuals)
      : start(residuals.rows(), 1), level(start), shape(residuals) {
    for (std::size_t e = 0; e < residuals.rows(); ++e) {
      start(e, 0) = std::exchange(shape(e, 0), missing);
      level(e, 0) = mean(shape.row(e));
      for (double& value : shape.row(e)) value -= level(e, 0);
    }
  }

  GroupEffects take(const std::vector<std::size_t>& group_of) {
    const GroupEffects starts = take_group_means(start, group_of);
    const GroupEffects levels = take_group_means(level, group_of);
    GroupEffects all = take_group_means(shape, group_of);
    for (std::size_t g = 0; g < all.means.rows(); ++g) {
      for (double& offset : all.means.row(g)) offset += levels.means(g, 0);
      all.means(g, 0) = starts.means(g, 0);
    }
    all.variance += levels.variance;
    return all;
  }
};

double mean_square(Matrix values) {
  for (double& value : values.flat()) value *= value;
  const double result = mean(values.flat());
  return is_missing(result) ? 0 : result;
}

}  // namespace

Calibration::Calibration(const Ensemble& ensemble, const Matrix& fitted)
    : times_(ensemble.data.times()) {
  const data::Dataset& data = ensemble.data;
  if (times_.front() != 0) times_.insert(times_.begin(), 0);
  for (const data::Treatment& treatment : data.treatments) {
    highest_doses_.push_back(data.highest_dose(highest_doses_.size()));
    is_inhibitor_.push_back(!treatment.is_stimulus());
  }
  for (const data::Experiment& experiment : data.experiments) {
    const auto group = [&](Groups& groups, bool inhibitors) {
      return groups.try_emplace(key(experiment.doses, inhibitors), groups.size()).first->second;
    };
    inhibitor_group_of_.push_back(group(inhibitor_groups_, true));
    stimulus_group_of_.push_back(group(stimulus_groups_, false));
  }
  const Observations observed = observe(data, ensemble.frame.scales);
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    Matrix residuals(observed.experiments(), times_.size(), missing);
    double scatter = 0, readings = 0;
    for (std::size_t e = 0; e < observed.experiments(); ++e) {
      for (std::size_t row = observed.first_row[e]; row < observed.first_row[e + 1]; ++row) {
        const auto time = std::ranges::lower_bound(times_, observed.times[row]) - times_.begin();
        residuals(e, static_cast<std::size_t>(time)) = observed.means(row, s) - fitted(row, s);
        if (observed.times[row] == 0) continue;
        scatter += observed.scatter(row, s);
        readings += observed.counts(row, s);
      }
    }
    Signal& signal = signals_.emplace_back(decompose(residuals));
    signal.variance = std::max(signal.variance + scatter / std::max(readings, 1.0),
                               square(ensemble.frame.noise[s]));
  }
}

Calibration::Signal Calibration::decompose(const Matrix& residuals) const {
  SplitResiduals rest(residuals);
  const auto part = [&](const std::vector<std::size_t>& group_of) {
    auto [offsets, variance] = rest.take(group_of);
    return Part{std::move(offsets), variance};
  };
  return {part(std::vector<std::size_t>(residuals.rows())), part(inhibitor_group_of_),
          part(stimulus_group_of_), mean_square(rest.level) + mean_square(rest.shape)};
}

/// The doses of one kind of treatment, without trailing zeros, so that new drugs change no key
/// until they are given.
std::vector<double> Calibration::key(const std::vector<double>& doses, bool inhibitors) const {
  std::vector<double> chosen;
  for (std::size_t t = 0; t < doses.size(); ++t) {
    if ((t >= is_inhibitor_.size() || is_inhibitor_[t]) == inhibitors) {
      chosen.push_back(is_tried(t) ? std::min(doses[t], highest_doses_[t]) : doses[t]);
    }
  }
  while (!chosen.empty() && chosen.back() == 0) chosen.pop_back();
  return chosen;
}

double Calibration::untried_dose(const Trial& trial) const {
  const std::vector<double>& doses = trial.schedule.front().doses;
  if (trial.schedule.size() > 1 || !stimulus_groups_.contains(key(doses, false))) return 0;
  double sum = 0;
  for (std::size_t t = 0; t < doses.size(); ++t) sum += is_tried(t) ? 0 : doses[t];
  return std::min(sum, 1.0);
}

std::vector<Calibration::Correction> Calibration::at(const Trial& trial, double time) const {
  const auto change = std::ranges::upper_bound(trial.schedule, 0.0, {}, &Dosing::time);
  const Dosing& at_zero = *(change - 1);
  if (change != trial.schedule.end()) time = std::min(time, change->time);
  const auto later =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
  const std::size_t next = std::min(later, times_.size() - 1);
  const double share =
      next < later ? 0 : (time - times_[later - 1]) / (times_[next] - times_[later - 1]);

  std::vector<Correction> corrections;
  for (const Signal& signal : signals_) corrections.push_back({0, signal.variance});
  const auto add = [&](Part Signal::*which, std::optional<std::size_t> group) {
    for (std::size_t s = 0; s < signals_.size(); ++s) {
      const Part& part = signals_[s].*which;
      if (group) {
        corrections[s].offset +=
            std::lerp(part.offsets(*group, later - 1), part.offsets(*group, next), share);
      } else {
        corrections[s].variance += part.variance;
      }
    }
  };
  const auto group_in = [&](const Groups& groups, bool inhibitors) {
    const auto found = groups.find(key(at_zero.doses, inhibitors));
    return found != groups.end() ? std::optional(found->second) : std::nullopt;
  };
  add(&Signal::common, 0);
  add(&Signal::by_inhibitors, group_in(inhibitor_groups_, true));
  add(&Signal::by_stimuli, group_in(stimulus_groups_, false));
  return corrections;
}

}  // namespace sigweave::seldom
