#include "pbtn/sketch.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace sigweave::pbtn {

Sketch::Sketch(const Model& model, double heat)
    : lanes_(model.pooled().problem, model.options().gamma),
      replicates_(model.pooled().replicates),
      heat_(heat),
      calm_(lanes_.by_target(model.options().steps_n)),
      readings_(calm_.rows()),
      start_(lanes_.states(1)),
      states_(lanes_.states(calm_.rows())),
      log_weights_(lanes_.count()) {
  // The median noise: a logit of 0 at an unseen step, and odds of 1 at a seen one.
  std::ranges::fill(rows_of(calm_, calm_.rows() - 1), 1.0F);
  const Layout& layout = lanes_.layout();
  Parameters plain(layout.size());
  for (std::size_t i = 0; i < layout.targets; ++i) plain[layout.start(i)] = model.fixed_start(i);
  // One misread start would spoil its series' whole sketch. So a node starts as most of its series
  // do, unless at least this share of them differ.
  constexpr float credible_minority = 0.3F;
  plain[layout.misreading()] = credible_minority;
  readings_.back() = lanes_.readings(0);
  kernel::advance(lanes_.dynamics(plain), {.states = start_(0, 0),
                                           .noise = calm_(calm_.rows() - 1, 0),
                                           .readings = std::span(readings_).last(1)});
}

double Sketch::run(const kernel::Dynamics& dynamics, std::size_t interval) {
  const auto steps = static_cast<std::size_t>(dynamics.parameters[lanes_.layout().steps(interval)]);
  assert(steps >= 1 && steps <= calm_.rows());
  const std::size_t first = calm_.rows() - steps;
  readings_.back() = lanes_.readings(interval + 1);
  kernel::advance(dynamics,
                  {interval == 0 ? start_(0, 0) : states_(calm_.rows() - 1, 0), states_(first, 0),
                   calm_(first, 0), std::span(readings_).last(steps)},
                  log_weights_.data());
  return std::transform_reduce(replicates_.begin(), replicates_.end(), log_weights_.begin(), 0.0F);
}

double Sketch::fit(const Parameters& parameters, std::size_t interval) {
  const kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  double fit = 0;
  for (std::size_t k = 0; k <= interval; ++k) fit += run(dynamics, k);
  return fit;
}

std::vector<float> Sketch::misses(const Parameters& parameters, std::size_t interval) {
  kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  for (std::size_t k = 0; k < interval; ++k) run(dynamics, k);
  dynamics.trust = 0;
  run(dynamics, interval);
  std::vector<float> counts(lanes_.layout().targets);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const float* states = states_(calm_.rows() - 1, i);
    const float* readings = lanes_.readings(interval + 1) + i * lanes_.count();
    for (std::size_t k = 0; k < replicates_.size(); ++k) {
      counts[i] += replicates_[k] * (0.5F - states[k]) * readings[k];
    }
  }
  return counts;
}

}  // namespace sigweave::pbtn
