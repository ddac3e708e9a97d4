#include "seldom/edge_odds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/correlations.hpp"
#include "base/statistics.hpp"
#include "data/treatments.hpp"
#include "seldom/courses.hpp"
#include "seldom/responsiveness.hpp"
#include "seldom/train/prior.hpp"

namespace sigweave::seldom {

struct EdgeOdds::Traits {
  double base = 1;
  /// Gain and effect are means over all members, so they hold the frequency as a factor too.
  double log_gain = 0;
  double log_effect = 0;
  double log_frequency = 0;
  double squared_frequency = 0;
  /// Its effect over the largest on its target.
  double lead = 0;
  /// Its frequency, if a drug targets its source.
  double perturbed = 0;
  /// For an input: the share of its effects that go to other signals, which may carry it, times the
  /// share of the experiments that have it. One that few have makes a poor stand-in.
  double elsewhere = 0;
  /// For a signal: its highest squared correlation with another, which might be the true source.
  double look_alike = 0;
  /// For a signal: the inputs' share of the gains on its target. It pays although they compete.
  double beside_inputs = 0;
  /// Takes back what the prior's discount added to the support, which is little if the gain is
  /// high.
  double discounted = 0;

  double dot(const Traits& other) const {
    double sum = 0;
    for (const auto trait :
         {&Traits::base, &Traits::log_gain, &Traits::log_effect, &Traits::log_frequency,
          &Traits::squared_frequency, &Traits::lead, &Traits::perturbed, &Traits::elsewhere,
          &Traits::look_alike, &Traits::beside_inputs, &Traits::discounted})
      sum += this->*trait * other.*trait;
    return sum;
  }
};

namespace {

// Each trait's weight in the log odds: maximum-likelihood fits to the simulations that
// docs/results.md lists.
constexpr EdgeOdds::Traits reduced_curve{.base = 1.75,
                                         .log_gain = 1.1,
                                         .log_effect = 1.1,
                                         .log_frequency = -1.25,
                                         .squared_frequency = 1.9,
                                         .perturbed = 2.1,
                                         .elsewhere = -6.65,
                                         .look_alike = -1.55,
                                         .beside_inputs = 1.2,
                                         .discounted = -2.95};
constexpr EdgeOdds::Traits unreduced_curve{.base = 2.3,
                                           .log_effect = 2,
                                           .log_frequency = -1.05,
                                           .squared_frequency = 2.05,
                                           .perturbed = 2.3,
                                           .elsewhere = -6.1,
                                           .look_alike = -1.3,
                                           .beside_inputs = 2.05,
                                           .discounted = -3.5};
constexpr EdgeOdds::Traits given_curve{
    .base = -2.15, .lead = 3.85, .perturbed = 0.75, .elsewhere = -5.35};

/// On average, how many of a node's true regulators no member holds.
constexpr double missed_regulators = 0.2;

const EdgeOdds::Traits& curve_for(const Ensemble& ensemble) {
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

/// One a source: for an input, the share of the experiments that have it; 0 for a state.
std::vector<double> input_coverage(const Ensemble& ensemble) {
  const Frame& frame = ensemble.frame;
  const std::vector<ode::Course> courses = training_courses(ensemble.data, frame);
  std::vector<double> shares(frame.sources());
  for (const ode::Course& course : courses) {
    for (std::size_t s = frame.states.size(); const double level : course.phases.back().inputs)
      shares[s++] += level > 0 ? 1.0 / static_cast<double>(courses.size()) : 0;
  }
  return shares;
}

/// One a source: for a signal, its highest squared correlation with another; else 0.
std::vector<double> look_alikes(const Frame& frame, const Observations& observed) {
  const Matrix among = correlations(observed.means);
  std::vector<double> highest(frame.sources());
  for (std::size_t s = 0; s < among.rows(); ++s) {
    for (const double r : among.row(s)) highest[s] = std::fmax(highest[s], r * r);
  }
  return highest;
}

}  // namespace

EdgeOdds::EdgeOdds(const Ensemble& ensemble, const Observations& observed)
    : curve_(curve_for(ensemble)),
      is_given_(ensemble.constrained),
      known_(prior_support(ensemble.frame, ensemble.data, ensemble.known)),
      responds_(responding_sources(ensemble)),
      is_perturbed_(perturbed_sources(ensemble)),
      coverage_(input_coverage(ensemble)),
      look_alike_(look_alikes(ensemble.frame, observed)) {}

double EdgeOdds::log_odds(const Support& support, std::size_t source, std::size_t target,
                          Rivals rivals, double source_effects) const {
  // Added before a logarithm or a division.
  constexpr double least_share = 0.02, least_effect = 0.01;
  const double frequency = support.frequency(source, target);
  const double gain = support.gains(source, target);
  const double effect = support.effects(source, target);
  const auto sources = static_cast<double>(support.gains.rows());
  if (frequency == 0) return is_given_ ? -HUGE_VAL : logit(missed_regulators / sources);
  const bool is_input = source >= support.gains.columns();
  const Traits traits{
      .log_gain = std::log(gain + least_share),
      .log_effect = std::log(effect + least_effect),
      .log_frequency = std::log(frequency + least_share),
      .squared_frequency = square(frequency),
      .lead = effect / (rivals.largest_effect + least_effect),
      .perturbed = is_perturbed_[source] ? frequency : 0,
      .elsewhere = source_effects > 0 ? coverage_[source] * (1 - effect / source_effects) : 0,
      .look_alike = look_alike_[source],
      .beside_inputs = is_input ? 0 : rivals.inputs_gain / (rivals.gain + least_share),
      .discounted = known_(source, target) * std::exp(-gain)};
  return curve_.dot(traits);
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
    auto& [gain, inputs_gain, largest_effect] = rivals[cell % states];
    gain += support.gains.flat()[cell];
    if (cell / states >= states) inputs_gain += support.gains.flat()[cell];
    largest_effect = std::max(largest_effect, support.effects.flat()[cell]);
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
  const double prior = has_prior ? prior_log_odds(evidence) : 0;
  Matrix from_prior(evidence.rows(), states);
  std::ranges::transform(known_.flat().first(evidence.flat().size()), from_prior.flat().begin(),
                         [&](double known) { return -std::expm1(-prior * known); });
  return {evidence, has_prior ? chances_with(prior) : evidence, std::move(from_prior)};
}

}  // namespace sigweave::seldom
