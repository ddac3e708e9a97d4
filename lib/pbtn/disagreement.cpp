#include "pbtn/disagreement.hpp"

#include <algorithm>
#include <cmath>

#include "evaluate/next_experiments.hpp"
#include "pbtn/forecast.hpp"

namespace sigweave::pbtn {

std::vector<Matrix> disagreements(const Posterior& posterior, const data::Dataset& candidates) {
  const double misreading =
      std::max(posterior.marginals[posterior.layout().misreading()].mean, Model::least_misreading);
  std::vector<Matrix> each;
  for (const data::Experiment& experiment : candidates.experiments) {
    std::vector<double> times;
    for (const data::Sample& sample : experiment.samples) {
      if (times.empty() || times.back() != sample.time) times.push_back(sample.time);
    }
    const std::vector<Matrix> by_time =
        forecast(posterior, candidates.treatments, experiment.doses, times, evaluate::panel_size);
    const std::size_t nodes = posterior.problem.nodes.size();
    Array2<float> predictions(by_time.front().rows(), by_time.size() * nodes);
    for (std::size_t i = 0; i < predictions.columns(); ++i) {
      if (posterior.problem.kinds[i % nodes] != NodeKind::measured) continue;
      std::vector<double> chances = by_time[i / nodes].column(i % nodes);
      double noise = 0;
      for (double& chance : chances) {
        chance = std::lerp(misreading, 1 - misreading, chance);
        noise += chance * (1 - chance) / chances.size();
      }
      for (std::size_t d = 0; d < chances.size(); ++d)
        predictions(d, i) = chances[d] / std::sqrt(noise);
    }
    each.push_back(evaluate::disagreement(predictions));
  }
  return each;
}

}  // namespace sigweave::pbtn
