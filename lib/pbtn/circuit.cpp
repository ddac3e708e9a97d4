#include "pbtn/circuit.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/statistics.hpp"

namespace sigweave::pbtn {

using kernel::Fixed, kernel::trio;

Outcome::Outcome(const Lanes& lanes)
    : log_weights(lanes.layout().intervals + 1, 1, lanes.count()), fits(log_weights.rows()) {}

Circuit::Circuit(const Lanes& lanes)
    : lanes_(lanes),
      layout_(lanes.layout()),
      trios_(kernel::trios_of(layout_.nodes)),
      parameters_(layout_.size(), static_cast<float>(missing)),
      sums_(layout_.targets * trios_),
      start_sums_(sums_),
      idle_(trios_ * lanes.count(), kernel::all_off),
      logits_(layout_.targets * lanes.count()) {
  for (std::size_t node = layout_.targets; node < layout_.nodes; ++node) {
    for (std::size_t lane = 0; lane < lanes.count(); ++lane) {
      if (lanes.held(node)[lane] > 0)
        idle_[node / trio * lanes.count() + lane] |= kernel::mark_of(node);
    }
  }
}

void Circuit::set(const Parameters& parameters, float trust) {
  trust_ = trust;
  const std::size_t weights = layout_.nodes + 1;
  for (std::size_t target = 0; target < layout_.targets; ++target) {
    const std::size_t first = layout_.weight(0, target), start = layout_.start(target);
    if (std::memcmp(&parameters[first], &parameters_[first], weights * sizeof(float)) != 0) {
      std::copy_n(&parameters[first], weights, &parameters_[first]);
      set_weights(target);
    }
    if (parameters[start] == parameters_[start]) continue;
    parameters_[start] = parameters[start];
    start_sums_[target * trios_].fill(Lanes::fixed_start(parameters[start]));
  }
  std::ranges::copy(layout_.all_steps(parameters), &parameters_[layout_.steps(0)]);
}

// The first trio's table also holds the basal weight.
void Circuit::set_weights(std::size_t target) {
  std::array<Fixed, node_limit + trio> logits;
  const float* weights = &parameters_[layout_.weight(0, target)];
  for (std::size_t j = 0; j <= layout_.nodes; ++j) logits[j] = lanes_.fixed_weight(weights[j]);
  Fixed basal = logits[layout_.nodes];
  std::fill_n(&logits[layout_.nodes], trio, 0);
  constexpr std::array<kernel::Sums, trio> is_on{
      {{0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}}};
  for (std::size_t t = 0; t < trios_; ++t, basal = 0) {
    const Fixed a = logits[t * trio], b = logits[t * trio + 1], c = logits[t * trio + 2];
    kernel::Sums& sums = sums_[target * trios_ + t];
#pragma omp simd
    for (std::size_t k = 0; k < sums.size(); ++k) {
      sums[k] = basal + a * is_on[0][k] + b * is_on[1][k] + c * is_on[2][k];
    }
  }
}

double Circuit::run(std::size_t time, const Noise& noise, Outcome& outcome) {
  const std::size_t steps = steps_to(time);
  const std::size_t end = layout_.layer_at(time, parameters_) + 2;
  if (outcome.states.size() < end * idle_.size()) outcome.states.resize(end * idle_.size());
  if (time == 0) std::ranges::copy(idle_, outcome.states.begin());
  return outcome.fits[time] =
             kernel::pass({.targets = layout_.targets,
                           .trios = trios_,
                           .lanes = lanes_.count(),
                           .used_lanes = lanes_.used(),
                           .sums = (time == 0 ? start_sums_ : sums_).data(),
                           .idle = idle_.data(),
                           .states = &outcome.states[(end - steps - 1) * idle_.size()],
                           .thresholds = noise[time].data(),
                           .steps = steps,
                           .readings = lanes_.readings(time),
                           .trust = trust_},
                          logits_.data(), outcome.log_weights(time, 0));
}

void Circuit::run(const Noise& noise, Outcome& outcome) {
  for (std::size_t time = 0; time <= layout_.intervals; ++time) run(time, noise, outcome);
}

void Circuit::copy(const Outcome& from, std::size_t end, Outcome& to) const {
  if (end == 0) return;
  const std::size_t size = (layout_.layer_at(end - 1, parameters_) + 2) * idle_.size();
  to.states.resize(std::max(to.states.size(), size));
  std::copy_n(from.states.begin(), size, to.states.begin());
  std::copy(from.log_weights(0, 0), from.log_weights(end, 0), to.log_weights(0, 0));
  std::copy_n(from.fits.begin(), end, to.fits.begin());
}

void Circuit::unpack(const Outcome& outcome, LaneTable& path) const {
  const std::size_t layers = layout_.layers(parameters_), used = lanes_.used();
  reserve(path, layers);
  for (std::size_t layer = 0; layer < layers; ++layer) {
    for (std::size_t node = 0; node < layout_.nodes; ++node) {
      const Fixed* packed =
          &outcome.states[(layer + 1) * idle_.size() + node / trio * lanes_.count()];
      const Fixed mark = kernel::mark_of(node);
      float* states = path(layer, node);
#pragma omp simd
      for (std::size_t lane = 0; lane < used; ++lane) states[lane] = (packed[lane] & mark) != 0;
    }
    std::fill_n(path(layer, layout_.nodes), used, 1.0F);
  }
}

}  // namespace sigweave::pbtn
