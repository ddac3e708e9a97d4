#include "pbtn/walker.hpp"

#include <algorithm>

namespace sigweave::pbtn {

void Walker::step(const kernel::Dynamics& dynamics, const float* readings, Random& random,
                  float* log_weights) {
  kernel::fill(kernel::noise_law(readings), random.bits(), rows_of(noise_, 0));
  kernel::advance(dynamics,
                  {.previous = started_ ? states(0) : nullptr,
                   .states = next_(0, 0),
                   .noise = noise_(0, 0),
                   .readings = readings},
                  log_weights);
  std::swap(states_, next_);
  started_ = true;
}

void Walker::resample(std::span<const std::size_t> parents) {
  for (std::size_t i = 0; i < states_.columns(); ++i) {
    std::ranges::transform(parents, next_(0, i), [&](std::size_t lane) { return states(i)[lane]; });
  }
  std::swap(states_, next_);
}

}  // namespace sigweave::pbtn
