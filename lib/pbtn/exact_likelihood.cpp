#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "pbtn/kernel/propagate.hpp"
#include "pbtn/marginal_likelihood.hpp"

namespace sigweave::pbtn {
namespace {

void multiply(std::span<const float> factors, const float* values, float* products) {
#pragma omp simd
  for (std::size_t k = 0; k < factors.size(); ++k) products[k] = factors[k] * values[k];
}

/// Carries each series' probabilities of all states forward. Bit i of a state is node i. Nodes move
/// independently, so one table of transitions serves all series: a held node moves like the others,
/// and is then put back.
class ExactLikelihood final : public MarginalLikelihood {
 public:
  explicit ExactLikelihood(const Model& model)
      : problem_(model.problem()),
        layout_(model.layout()),
        gamma_(model.options().gamma),
        transitions_(std::size_t{1} << layout_.targets, std::size_t{1} << layout_.nodes),
        mass_(states(), 1, problem_.series()),
        next_(mass_),
        odds_(states()) {}

 private:
  std::size_t states() const { return transitions_.columns(); }

  double evaluate(const Parameters& parameters, Random& /*random*/) override {
    tabulate(parameters);
    const float trust = 1 - 2 * parameters[layout_.misreading()];
    step([&] { start(parameters); });
    double log_likelihood = observe(0, trust);
    for (std::size_t k = 0; k < layout_.intervals; ++k) {
      for (auto left = static_cast<int>(parameters[layout_.steps(k)]); left > 0; --left) {
        step([&] { kernel::propagate(transitions_, mass_, next_, problem_.series()); });
      }
      log_likelihood += observe(k + 1, trust);
    }
    return log_likelihood;
  }

  /// `move` sets `next_` for the states of the targets.
  void step(auto move) {
    std::fill_n(next_(0, 0), states() * next_.stride(), 0.0F);
    move();
    std::swap(mass_, next_);
    hold();
  }

  /// Row y grows from the rows without its highest bit, one target at a time.
  void tabulate(const Parameters& parameters) {
    std::ranges::fill(transitions_.row(0), 1.0F);
    std::vector<float> on(states()), off(states());
    for (std::size_t i = 0; i < layout_.targets; ++i) {
      odds_[0] = std::exp(gamma_ * parameters[layout_.basal(i)]);
      for (std::size_t j = 0, bit = 1; j < layout_.nodes; ++j, bit *= 2) {
        const double factor = std::exp(gamma_ * parameters[layout_.weight(j, i)]);
        for (std::size_t x = 0; x < bit; ++x) odds_[x + bit] = odds_[x] * factor;
      }
      for (std::size_t x = 0; x < states(); ++x) {
        const auto odds = static_cast<float>(std::clamp(odds_[x], 1e-30, 1e30));
        off[x] = 1 / (1 + odds);
        on[x] = odds * off[x];
      }
      for (std::size_t y = 0, bit = std::size_t{1} << i; y < bit; ++y) {
        multiply(on, &transitions_(y, 0), &transitions_(y + bit, 0));
        multiply(off, &transitions_(y, 0), &transitions_(y, 0));
      }
    }
  }

  void start(const Parameters& parameters) {
    for (std::size_t y = 0; y < transitions_.rows(); ++y) {
      float chance = 1;
      for (std::size_t i = 0; i < layout_.targets; ++i) {
        const float on = parameters[layout_.start(i)];
        chance *= (y >> i & 1) != 0 ? on : 1 - on;
      }
      std::fill_n(next_(y, 0), problem_.series(), chance);
    }
  }

  void hold() {
    for (std::size_t i = 0, bit = 1; i < layout_.nodes; ++i, bit *= 2) {
      for (std::size_t k = 0; k < problem_.series(); ++k) {
        const State held = problem_.held(i, k);
        // An input is off after every step.
        if (held == State::free || (held == State::off && i >= layout_.targets)) continue;
        const std::size_t wanted = held == State::on ? bit : 0;
        for (std::size_t x = 0; x < states(); x = ((x | bit) + 1) & ~bit) {
          mass_(x | wanted, 0)[k] += std::exchange(mass_((x | wanted) ^ bit, 0)[k], 0);
        }
      }
    }
  }

  /// Sets `next_` to the likelihood of one time's readings in each state of the targets.
  void weigh_readings(std::size_t time, float trust) {
    const std::size_t lanes = next_.stride();
    std::fill_n(next_(0, 0), lanes, 1.0F);
    std::vector<float> on(lanes), off(lanes);
    for (std::size_t i = 0, bit = 1; i < layout_.targets; ++i, bit *= 2) {
      for (std::size_t k = 0; k < problem_.series(); ++k) {
        on[k] = 1 + trust * problem_.readings[time](i, k);
        off[k] = 1 - trust * problem_.readings[time](i, k);
      }
      for (std::size_t y = 0; y < bit; ++y) {
        multiply(on, next_(y, 0), next_(y + bit, 0));
        multiply(off, next_(y, 0), next_(y, 0));
      }
    }
  }

  double observe(std::size_t time, float trust) {
    weigh_readings(time, trust);
    std::vector<float> totals(mass_.stride(), 1e-36F);
    for (std::size_t x = 0; x < states(); ++x) {
      multiply({next_(x & (transitions_.rows() - 1), 0), totals.size()}, mass_(x, 0), mass_(x, 0));
      std::transform(totals.begin(), totals.end(), mass_(x, 0), totals.begin(), std::plus());
    }
    double log_likelihood = 0;
    for (std::size_t k = 0; k < problem_.series(); ++k) log_likelihood += std::log(totals[k]);
    for (float& total : totals) total = 1 / total;
    for (std::size_t x = 0; x < states(); ++x) multiply(totals, mass_(x, 0), mass_(x, 0));
    return log_likelihood;
  }

  const Problem& problem_;
  Layout layout_;
  double gamma_;
  /// To the targets' states, from all nodes' states.
  Array2<float> transitions_;
  LaneTable mass_, next_;
  std::vector<double> odds_;
};

}  // namespace

std::unique_ptr<Likelihood> exact_likelihood(const Model& model) {
  return std::make_unique<ExactLikelihood>(model);
}

}  // namespace sigweave::pbtn
