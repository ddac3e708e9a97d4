#include <algorithm>
#include <cmath>

#include "pbtn/marginal_likelihood.hpp"
#include "pbtn/walker.hpp"

namespace sigweave::pbtn {
namespace {

/// Simulates each series many times. A run is weighted by the probability of the readings at its
/// last step, not by whether it hits them, so the estimate is never zero.
class ParticleLikelihood final : public MarginalLikelihood {
 public:
  ParticleLikelihood(const Model& model, std::size_t particles)
      : particles_(particles),
        lanes_(model.problem(), model.options().gamma, particles),
        walker_(lanes_),
        weights_(lanes_.count()),
        parents_(model.problem().series() * particles) {}

 private:
  double evaluate(const Parameters& parameters, Random& random) override {
    const kernel::Dynamics dynamics = lanes_.dynamics(parameters);
    lanes_.plan(parameters, readings_);
    walker_.restart();
    double log_likelihood = 0;
    for (std::size_t t = 0; t < readings_.size(); ++t) {
      const bool is_read = readings_[t] != nullptr;
      walker_.step(dynamics, readings_[t], random, is_read ? weights_.data() : nullptr);
      if (!is_read) continue;
      for (std::size_t first = 0; first < parents_.size(); first += particles_) {
        log_likelihood += normalise({&weights_[first], particles_});
      }
      // At the start all runs of a series weigh the same.
      if (t > 0 && t + 1 < readings_.size()) resample(random);
    }
    return log_likelihood;
  }

  /// Turns a series' log weights into weights with mean 1, and returns the log of the old mean.
  static double normalise(std::span<float> weights) {
    const float most = std::ranges::max(weights);
    float sum = 0;
    for (float& weight : weights) sum += weight = std::exp(weight - most);
    const float mean = sum / static_cast<float>(weights.size());
    for (float& weight : weights) weight /= mean;
    return most + std::log(double{mean});
  }

  /// Systematic resampling within each series.
  void resample(Random& random) {
    for (std::size_t first = 0; first < parents_.size(); first += particles_) {
      std::size_t parent = first;
      double credit = weights_[parent] - random.uniform();
      for (std::size_t child = first; child < first + particles_; ++child, --credit) {
        while (credit < 0 && parent + 1 < first + particles_) credit += weights_[++parent];
        parents_[child] = parent;
      }
    }
    walker_.resample(parents_);
  }

  std::size_t particles_;
  Lanes lanes_;
  LayerReadings readings_;
  Walker walker_;
  Aligned<float> weights_;
  /// One a run.
  std::vector<std::size_t> parents_;
};

}  // namespace

std::unique_ptr<Likelihood> particle_likelihood(const Model& model, std::size_t particles) {
  return std::make_unique<ParticleLikelihood>(model, particles);
}

}  // namespace sigweave::pbtn
