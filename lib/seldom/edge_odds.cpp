#include "seldom/edge_odds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/responsiveness.hpp"
#include "seldom/train/prior.hpp"

namespace sigweave::seldom {

struct EdgeOdds::Curve {
  double base = 0;
  double log_gain = 0;
  /// Its effect over the sum of those on its target, and over the largest of them.
  double share = 0;
  double lead = 0;
  /// Its frequency times the log of the number of sampling times: members that agree are right
  /// more often when timing tells an edge from a path.
  double timed_frequency = 0;
  /// If a drug targets the source; the second times the edge's frequency.
  double perturbed = 0;
  double perturbed_frequency = 0;
  /// For an input, times the share of its effects that go to other signals, which may carry it.
  double input = 0;
  /// Times the log of the number of sources over `usual_sources`.
  double crowding = 0;
  /// Takes back what the prior's discount added to the support, which is little if the gain is
  /// high.
  double discounted = 0;
};

namespace {

// Maximum-likelihood fits to the simulations that docs/results.md lists.
constexpr EdgeOdds::Curve reduced_curve{.base = -0.25,
                                        .log_gain = 1.25,
                                        .share = 2.1,
                                        .timed_frequency = 0.15,
                                        .perturbed_frequency = 1.6,
                                        .input = -1.55,
                                        .crowding = 0.15,
                                        .discounted = -3.4};
constexpr EdgeOdds::Curve unreduced_curve{.base = -1.4,
                                          .log_gain = 1.2,
                                          .share = 6.3,
                                          .perturbed = 0.8,
                                          .input = -4.6,
                                          .crowding = -0.8,
                                          .discounted = -2.15};
constexpr EdgeOdds::Curve given_curve{.base = -2.75, .lead = 5.0, .perturbed = 0.5, .input = -2.8};

constexpr double usual_sources = 13;
/// On average, how many of a node's true regulators no member holds.
constexpr double missed_regulators = 0.2;

const EdgeOdds::Curve& curve_for(const Ensemble& ensemble) {
  if (ensemble.constrained) return given_curve;
  const bool has_gains = std::ranges::any_of(ensemble.members, [](const Member& member) {
    return std::ranges::any_of(member.gains, [](double gain) { return gain != 1; });
  });
  return has_gains ? reduced_curve : unreduced_curve;
}

std::vector<bool> perturbed_sources(const Ensemble& ensemble) {
  std::vector<bool> perturbed = data::perturbed_nodes(ensemble.data, ensemble.frame.states);
  perturbed.resize(ensemble.frame.network_sources());
  return perturbed;
}

/// A source without readings shows only through the signals, so it counts as the best of them.
std::vector<double> responding_sources(const Ensemble& ensemble) {
  const Frame& frame = ensemble.frame;
  std::vector<double> chances =
      response_probabilities(sound_readings(ensemble.data, frame), frame.scales);
  const double best = std::ranges::max(chances);
  chances.resize(frame.network_sources(), best);
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    if (frame.is_unread(s)) chances[s] = best;
  }
  return chances;
}

}  // namespace

EdgeOdds::EdgeOdds(const Ensemble& ensemble, const data::Network& known)
    : curve_(curve_for(ensemble)),
      is_given_(ensemble.constrained),
      known_(prior_support(ensemble.frame, ensemble.data, known)),
      responds_(responding_sources(ensemble)),
      is_perturbed_(perturbed_sources(ensemble)),
      log_times_(std::log(
          std::ranges::count_if(ensemble.data.times(), [](double time) { return time > 0; }))) {}

double EdgeOdds::log_odds(const Support& support, std::size_t source, std::size_t target,
                          Rivals rivals, double source_effects) const {
  constexpr double least_gain = 0.02;
  constexpr double least_effect = 0.01;
  const double frequency = support.frequency(source, target);
  const double gain = support.gains(source, target);
  const double effect = support.effects(source, target);
  const auto sources = static_cast<double>(support.gains.rows());
  if (frequency == 0) return is_given_ ? -HUGE_VAL : logit(missed_regulators / sources);
  const bool is_input = source >= support.gains.columns();
  const double elsewhere = is_input && source_effects > 0 ? 1 - effect / source_effects : 0;
  return curve_.base + curve_.log_gain * std::log(gain + least_gain) +
         curve_.share * effect / (rivals.sum + least_effect) +
         curve_.lead * effect / (rivals.largest + least_effect) +
         curve_.timed_frequency * log_times_ * frequency +
         (is_perturbed_[source] ? curve_.perturbed + curve_.perturbed_frequency * frequency : 0) +
         curve_.input * elsewhere + curve_.crowding * std::log(sources / usual_sources) +
         curve_.discounted * known_(source, target) * std::exp(-gain);
}

/// The log odds by which the prior's edges are likelier than the average pair: their posterior mean
/// on a grid, given the evidence. A prior that the data contradict gives next to none.
double EdgeOdds::prior_log_odds(const Matrix& evidence) const {
  constexpr double step = 0.25;
  std::array<double, 13> log_likelihoods{};
  const double average = mean(evidence.flat());
  for (std::size_t cell = 0; cell < evidence.flat().size(); ++cell) {
    for (std::size_t k = 0; known_.flat()[cell] > 0 && k < log_likelihoods.size(); ++k) {
      const double rise = std::expm1(step * static_cast<double>(k) * known_.flat()[cell]);
      log_likelihoods[k] += std::log1p(evidence.flat()[cell] * rise) - std::log1p(average * rise);
    }
  }
  const double best = std::ranges::max(log_likelihoods);
  double sum = 0;
  double total = 0;
  for (std::size_t k = 0; k < log_likelihoods.size(); ++k) {
    const double weight = std::exp(log_likelihoods[k] - best);
    sum += weight * step * static_cast<double>(k);
    total += weight;
  }
  return sum / total;
}

Chances EdgeOdds::operator()(const Support& support) const {
  const std::size_t states = support.gains.columns();
  std::vector<Rivals> rivals(states);
  for (std::size_t cell = 0; cell < support.effects.flat().size(); ++cell) {
    auto& [sum, largest] = rivals[cell % states];
    sum += support.effects.flat()[cell];
    largest = std::max(largest, support.effects.flat()[cell]);
  }
  const auto chances_with = [&](double prior) {
    Matrix chances(support.gains.rows(), states);
    for (std::size_t s = 0; s < chances.rows(); ++s) {
      // A drug may block a source's activity and leave its readings as they are.
      const double acts = is_perturbed_[s] ? 1 : responds_[s];
      const double effects = mean(support.effects.row(s)) * static_cast<double>(states);
      for (std::size_t t = 0; t < states; ++t) {
        chances(s, t) =
            acts * responds_[t] *
            logistic(log_odds(support, s, t, rivals[t], effects) + prior * known_(s, t));
      }
    }
    return chances;
  };
  const Matrix evidence = chances_with(0);
  const bool has_prior = !is_given_ && std::ranges::max(known_.flat()) > 0;
  return {evidence, has_prior ? chances_with(prior_log_odds(evidence)) : evidence};
}

}  // namespace sigweave::seldom
