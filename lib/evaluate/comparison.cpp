#include "evaluate/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "base/statistics.hpp"
#include "data/reshape.hpp"
#include "evaluate/additive_model.hpp"
#include "evaluate/interpolation.hpp"

namespace sigweave::evaluate {
namespace {

using Condition = std::map<std::string, double>;

// Sums of readings by time and signal, to which experiments are added and from which they are
// taken.
class Course {
 public:
  void add(const data::Experiment& experiment, double weight = 1) {
    for (const data::Sample& sample : experiment.samples) {
      std::vector<Total>& totals = totals_[sample.time];
      totals.resize(sample.values.size());
      for (std::size_t s = 0; s < totals.size(); ++s) {
        if (is_missing(sample.values[s])) continue;
        totals[s].sum += weight * sample.values[s];
        totals[s].count += weight;
      }
    }
  }

  double at(double time, std::size_t signal) const {
    const auto found = totals_.find(time);
    return found == totals_.end() ? missing : found->second[signal].mean();
  }

  double near(double time, std::size_t signal) const {
    return interpolated(totals_, time, [&](const auto& totals) { return totals[signal].mean(); });
  }

 private:
  struct Total {
    double sum = 0;
    double count = 0;
    double mean() const { return count > 0 ? sum / count : missing; }
  };
  std::map<double, std::vector<Total>> totals_;
};

Condition condition_of(const data::Dataset& data, const data::Experiment& experiment) {
  Condition condition;
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    if (experiment.doses[t] != 0) condition[data.treatments[t].name] = experiment.doses[t];
  }
  return condition;
}

// A training set's mean time course for each combination of its stimuli.
class MeanCourses {
 public:
  MeanCourses(const data::Dataset& training, bool controls_only) {
    for (const data::Treatment& treatment : training.treatments) {
      if (treatment.is_stimulus()) stimuli_.insert(treatment.name);
    }
    std::set<Condition> inhibitor_sets;
    for (const data::Experiment& experiment : training.experiments) {
      const Condition condition = condition_of(training, experiment);
      const Condition inhibitors = part_of(condition, false);
      if (controls_only && !inhibitors.empty()) continue;
      add(condition, experiment, 1);
      if (experiment.time_zero == data::TimeZero::same_inhibitors &&
          inhibitor_sets.insert(inhibitors).second) {
        unstimulated_.add(experiment);
      }
    }
  }

  void add(const Condition& condition, const data::Experiment& experiment, double weight) {
    by_stimuli_[part_of(condition, true)].add(experiment, weight);
    overall_.add(experiment, weight);
  }

  auto course_for(const Condition& condition) const {
    const auto found = by_stimuli_.find(part_of(condition, true));
    return [this, found](double time, std::size_t signal) {
      if (time == 0 && !is_missing(unstimulated_.at(0, signal))) return unstimulated_.at(0, signal);
      const double value = found == by_stimuli_.end() ? missing : found->second.near(time, signal);
      return is_missing(value) ? overall_.near(time, signal) : value;
    };
  }

 private:
  Condition part_of(Condition condition, bool stimuli) const {
    std::erase_if(condition,
                  [&](const auto& dose) { return stimuli_.contains(dose.first) != stimuli; });
    return condition;
  }

  std::set<std::string> stimuli_;
  std::map<Condition, Course> by_stimuli_;
  Course overall_;
  Course unstimulated_;  // its time zero serves every stimulus, also one that lacks an inhibitor
};

Matrix empty_table(const data::Dataset& measured) {
  std::size_t rows = 0;
  for (const data::Experiment& experiment : measured.experiments) rows += experiment.samples.size();
  return {rows, measured.signals.size(), missing};
}

// course_for(condition) gives a function of a time and of an index into `signals`.
Matrix tabulate(const data::Dataset& measured, std::span<const std::string> signals,
                const auto& course_for) {
  Matrix table = empty_table(measured);
  std::vector<std::optional<std::size_t>> sources(table.columns());
  for (std::size_t s = 0; s < sources.size(); ++s) {
    sources[s] = data::index_of(signals, measured.signals[s]);
  }
  std::size_t row = 0;
  for (const data::Experiment& experiment : measured.experiments) {
    const auto course = course_for(condition_of(measured, experiment));
    for (const data::Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < sources.size(); ++s) {
        if (const auto source = sources[s]) table(row, s) = course(sample.time, *source);
      }
      ++row;
    }
  }
  return table;
}

Matrix tabulate_means(const data::Dataset& training, const data::Dataset& measured,
                      bool controls_only) {
  const MeanCourses means(training, controls_only);
  return tabulate(measured, training.signals,
                  [&](const Condition& condition) { return means.course_for(condition); });
}

}  // namespace

Matrix readings(const data::Dataset& measured) {
  const std::vector<bool> repeated = measured.repeated_baselines();
  Matrix table = empty_table(measured);
  std::size_t row = 0;
  for (std::size_t e = 0; e < repeated.size(); ++e) {
    for (const data::Sample& sample : measured.experiments[e].samples) {
      if (!repeated[e] || sample.time != 0)
        std::ranges::copy(sample.values, table.row(row).begin());
      ++row;
    }
  }
  return table;
}

Matrix matching(const data::Dataset& predicted, const data::Dataset& measured) {
  std::map<Condition, Course> courses;
  for (const data::Experiment& experiment : predicted.experiments) {
    courses[condition_of(predicted, experiment)].add(experiment);
  }
  return tabulate(measured, predicted.signals, [&](const Condition& condition) {
    return [&course = courses[condition]](double time, std::size_t signal) {
      return course.at(time, signal);
    };
  });
}

Matrix plain_mean(const data::Dataset& training, const data::Dataset& measured) {
  return tabulate_means(training, measured, false);
}

Matrix control(const data::Dataset& training, const data::Dataset& measured) {
  return tabulate_means(training, measured, true);
}

Matrix additive(const data::Dataset& training, const data::Dataset& measured,
                const data::Dataset& effects) {
  const AdditiveModel model(training);
  Matrix table = tabulate(measured, training.signals, [&](const Condition& condition) {
    std::vector<double> doses;
    for (const data::Treatment& treatment : training.treatments) {
      const auto given = condition.find(treatment.name);
      doses.push_back(given == condition.end() ? 0 : given->second);
    }
    return [&model, terms = model.terms(doses)](double time, std::size_t signal) {
      return model.predict(terms, time, signal);
    };
  });
  if (effects.experiments.empty()) return table;
  const Matrix untreated = control(training, measured), borrowed = matching(effects, measured);
  const auto is_new = [&](const auto& given) {
    const auto t = data::find_treatment(training.treatments, given.first);
    return !t || training.highest_dose(*t) == 0;
  };
  for (std::size_t end = 0; const data::Experiment& experiment : measured.experiments) {
    const std::size_t first = std::exchange(end, end + experiment.samples.size() * table.columns());
    if (std::ranges::none_of(condition_of(measured, experiment), is_new)) continue;
    for (std::size_t i = first; i < end; ++i) {
      if (const double sum = untreated.flat()[i] + borrowed.flat()[i]; !is_missing(sum))
        table.flat()[i] = sum;
    }
  }
  return table;
}

data::Dataset mean_effects(std::span<const data::Dataset> lines) {
  if (lines.size() < 2) return {};
  data::Design all = data::design_of(lines.front());
  all.rows.clear();
  for (const data::Dataset& line : lines) {
    const Matrix untreated = control(line, line);
    for (std::size_t r = 0; data::DesignRow& row : data::design_of(line).rows) {
      std::ranges::transform(row.values, untreated.row(r++), row.values.begin(), std::minus());
      all.rows.push_back(std::move(row));
    }
  }
  return data::with_replicates_averaged(data::dataset_of(all));
}

std::vector<double> plain_mean_margins(const data::Dataset& training, const data::Dataset& measured,
                                       double level) {
  MeanCourses means(training, false);
  std::vector<std::vector<double>> errors(training.signals.size());
  for (const data::Experiment& experiment : training.experiments) {
    const Condition condition = condition_of(training, experiment);
    means.add(condition, experiment, -1);
    const auto course = means.course_for(condition);
    for (const data::Sample& sample : experiment.samples) {
      for (std::size_t s = 0; s < errors.size(); ++s) {
        errors[s].push_back(std::abs(course(sample.time, s) - sample.values[s]));
      }
    }
    means.add(condition, experiment, 1);
  }
  std::vector<double> margins;
  for (const std::string& signal : measured.signals) {
    const auto s = data::index_of(training.signals, signal);
    margins.push_back(s ? quantile(errors[*s], level) : missing);
  }
  return margins;
}

data::Dataset in_log2(data::Dataset data, double otherwise) {
  for (data::Experiment& experiment : data.experiments) {
    for (data::Sample& sample : experiment.samples) {
      for (double& value : sample.values) value = value <= 0 ? otherwise : std::log2(value);
    }
  }
  return data;
}

}  // namespace sigweave::evaluate
