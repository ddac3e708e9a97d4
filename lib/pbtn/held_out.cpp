#include "pbtn/held_out.hpp"

#include <cmath>
#include <map>

#include "base/statistics.hpp"
#include "pbtn/forecast.hpp"

namespace sigweave::pbtn {
namespace {

struct Observed {
  std::size_t signal, node;
  double time;
  bool on;
};

std::vector<Observed> free_readings(const Problem& problem, const data::Dataset& data,
                                    const data::Experiment& experiment,
                                    std::span<const double> thresholds) {
  const std::vector<State> held = problem.hold(data.treatments, experiment.doses);
  std::vector<Observed> found;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    const std::size_t node = data::index_of(problem.nodes, data.signals[s]).value_or(0);
    // A node that the training data made a receptor is still scored, unless it is knocked down.
    const bool is_receptor = problem.kinds[node] == NodeKind::receptor && held[node] == State::on;
    if (held[node] != State::free && !is_receptor) continue;
    for (const data::Sample& sample : experiment.samples) {
      if (sample.time <= problem.times[0] || is_missing(sample.values[s])) continue;
      found.push_back({s, node, sample.time, sample.values[s] > thresholds[s]});
    }
  }
  return found;
}

/// Half a reading on each side keeps the share off 0 and 1.
struct Frequency {
  double on = 0.5, all = 1;
};

}  // namespace

void Loss::add(double chance, bool on) {
  const double given = on ? chance : 1 - chance;
  constexpr double least = 1e-3;  // a simulated chance can be 0
  brier += square(1 - given);
  log -= std::log(std::fmax(given, least));
}

void HeldOutScore::operator+=(const HeldOutScore& other) {
  readings += other.readings;
  model += other.model;
  frequency += other.frequency;
}

std::vector<HeldOutScore> score_held_out(const Posterior& posterior, const data::Dataset& training,
                                         const data::Dataset& test,
                                         std::span<const double> thresholds) {
  const Problem& problem = posterior.problem;
  std::map<std::pair<std::size_t, double>, Frequency> frequencies;
  for (const data::Experiment& experiment : training.experiments) {
    for (const Observed& seen : free_readings(problem, training, experiment, thresholds)) {
      Frequency& frequency = frequencies[{seen.signal, seen.time}];
      frequency.on += seen.on ? 1 : 0;
      ++frequency.all;
    }
  }
  const double wrong = posterior.marginals[posterior.layout().misreading()].mean;
  std::vector<HeldOutScore> scores(test.signals.size());
  for (const data::Experiment& experiment : test.experiments) {
    std::map<double, Matrix> chances;
    for (const Observed& seen : free_readings(problem, test, experiment, thresholds)) {
      if (!chances.contains(seen.time)) {
        chances[seen.time] =
            forecast(posterior, test.treatments, experiment.doses, {&seen.time, 1})[0];
      }
      const Frequency frequency = frequencies[{seen.signal, seen.time}];
      HeldOutScore& score = scores[seen.signal];
      ++score.readings;
      score.model.add(std::lerp(wrong, 1 - wrong, mean(chances[seen.time].column(seen.node))),
                      seen.on);
      score.frequency.add(frequency.on / frequency.all, seen.on);
    }
  }
  return scores;
}

}  // namespace sigweave::pbtn
