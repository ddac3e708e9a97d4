#include "pbtn/sketch.hpp"

#include <numeric>

namespace sigweave::pbtn {

Sketch::Sketch(const Model& model, double heat)
    : lanes_(model.pooled().problem, model.options().gamma),
      replicates_(model.pooled().replicates),
      heat_(heat),
      circuit_(lanes_),
      outcome_(lanes_) {
  // How far a state leans towards its reading. One misread start would spoil its series' whole
  // sketch, so a node starts as most of its series do, unless a credible minority differs.
  constexpr float usual_misreading = 0.03F, credible_minority = 0.3F;
  const Layout& layout = lanes_.layout();
  const Aligned<float> medians(layout.targets * lanes_.count(), 0.5F);
  Aligned<kernel::Fixed> unseen(medians.size());
  kernel::find_thresholds(lanes_.guide(nullptr, 0), medians.data(), unseen.data());
  for (std::size_t time = 0; time <= layout.intervals; ++time) {
    const float trust = time == 0 ? trust_at(credible_minority) : trust_at(usual_misreading, heat);
    Aligned<kernel::Fixed>& layers = calm_.emplace_back(medians.size());
    kernel::find_thresholds(lanes_.guide(lanes_.readings(time), trust), medians.data(),
                            layers.data());
    for (int k = 1; time > 0 && k < model.options().steps_n; ++k) layers.append_range(unseen);
  }
  Parameters plain(layout.size());
  for (std::size_t i = 0; i < layout.targets; ++i) plain[layout.start(i)] = model.fixed_start(i);
  circuit_.set(plain, 0);
  circuit_.run(0, calm_, outcome_);
}

double Sketch::fit(const Parameters& parameters, std::size_t interval) {
  circuit_.set(parameters, trust_at(parameters[lanes_.layout().misreading()], heat_));
  double fit = 0;
  for (std::size_t time = 1; time <= interval + 1; ++time) {
    circuit_.run(time, calm_, outcome_);
    fit += std::transform_reduce(replicates_.begin(), replicates_.end(),
                                 outcome_.log_weights(time, 0), 0.0F);
  }
  return fit;
}

std::vector<float> Sketch::misses(const Parameters& parameters, std::size_t interval) {
  fit(parameters, interval);
  std::vector<float> counts(lanes_.layout().targets);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const kernel::Fixed* logits = circuit_.logits(i);
    const float* readings = lanes_.readings(interval + 1) + i * lanes_.count();
    for (std::size_t k = 0; k < replicates_.size(); ++k) {
      counts[i] += replicates_[k] * (logits[k] > 0 ? -0.5F : 0.5F) * readings[k];
    }
  }
  return counts;
}

}  // namespace sigweave::pbtn
