#include "pbtn/mutation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"

namespace sigweave::pbtn {
namespace {

/// The moves of one chain. None is tuned during a run, so each leaves the posterior invariant.
class Mutator {
 public:
  Mutator(const Model& model, Likelihood& chain, Random& random)
      : model_(model),
        layout_(model.layout()),
        chain_(chain),
        parameters_(chain.parameters()),
        dice_(random) {}

  void move_any() {
    const std::size_t index = dice_.below(layout_.size());
    choose_proposals();
    if (index == layout_.misreading()) return move_misreading();
    if (index >= layout_.steps(0)) return move_steps(index);
    const std::size_t target = index / layout_.row_size();
    if (index == layout_.start(target)) return move_start(target);
    const std::size_t source = index % layout_.row_size();
    if (source == layout_.nodes) move_role(target);
    move_weight(source, target);
  }

  void move_row(std::size_t target) {
    chain_.focus(target);
    // A change of role is dear, and seldom accepted. So the tries go to likely receptors.
    const int tries = model_.seen_on_at_start(target) ? 4 : dice_.below(layout_.nodes) < 2;
    for (int k = 0; k < tries; ++k) move_role(target);
    choose_proposals();
    for (std::size_t source = 0; source <= layout_.nodes; ++source) move_weight(source, target);
    move_start(target);
    choose_proposals();
    for (std::size_t k = 0; 3 * k < layout_.nodes; ++k) swap_parents(target);
    for (std::size_t k = 0; 2 * k < layout_.nodes; ++k) trade_weight(target);
    chain_.release(dice_.random());
  }

  /// These change the timing of all that lies downstream, so no one target is in focus. Each costs
  /// a simulation of the whole network, and a change of steps about as many as it has steps.
  void move_network() {
    move_steps(layout_.steps(dice_.below(layout_.intervals)));
    move_misreading();
    for (std::size_t k = 0; k < std::min<std::size_t>(8, layout_.targets / 2); ++k) {
      if (k % 2 == 0) swap_parents(dice_.below(layout_.targets));
      move_drive(dice_.below(layout_.targets));
    }
  }

 private:
  struct Proposal {
    float value;
    /// The log of the prior ratio times the Hastings ratio.
    double log_ratio;
  };

  float value(std::size_t index) const { return parameters_[index]; }
  bool is_receptor(std::size_t target) const { return model_.is_receptor(parameters_, target); }
  bool is_free(std::size_t source, std::size_t target) const {
    return (source != target || model_.options().self_edges) && !is_receptor(target);
  }

  /// One choice serves many moves, so that the processor can predict it.
  void choose_proposals() { from_prior_ = dice_.chance(0.7); }

  /// Symmetric, and spread over several scales.
  double step(double widest) {
    const double u = 2 * dice_.uniform() - 1;
    return widest * u * std::abs(u);
  }

  /// The Metropolis-Hastings test. A ratio that is not a number fails it.
  void test(std::span<const Change> changes, double log_ratio) {
    if (log_ratio == impossible) return;
    const double bar = -dice_.exponential() - log_ratio;
    if (chain_.propose(changes, dice_.random()) > bar) chain_.accept();
  }
  void test(std::size_t index, double value, double log_ratio) {
    test(std::array{Change{index, static_cast<float>(value)}}, log_ratio);
  }

  Proposal set_to(std::size_t source, std::size_t target, double weight) const {
    const float old = value(layout_.weight(source, target));
    return {static_cast<float>(weight), model_.log_prior_of_weight(source, target, weight) -
                                            model_.log_prior_of_weight(source, target, old)};
  }

  /// A draw from the prior, whose density cancels, or a step of up to a few logits.
  Proposal propose_weight(std::size_t source, std::size_t target) {
    if (from_prior_) {
      return {static_cast<float>(model_.draw_weight(source, target, dice_)), 0};
    }
    const float old = value(layout_.weight(source, target));
    return set_to(source, target, old + step(6 / model_.options().gamma));
  }

  void move_weight(std::size_t source, std::size_t target) {
    if (!is_free(source, target)) return;
    const Proposal proposal = propose_weight(source, target);
    test(layout_.weight(source, target), proposal.value, proposal.log_ratio);
  }

  /// A long step in the weight of a held node or, without any, in the basal weight. These set how
  /// soon the target comes on.
  void move_drive(std::size_t target) {
    const std::size_t source = layout_.targets + dice_.below(layout_.nodes - layout_.targets);
    if (!is_free(source, target)) return;
    const std::size_t index = layout_.weight(source, target);
    const double jump = (20 * dice_.uniform() - 10) / model_.options().gamma;
    const Proposal proposal = set_to(source, target, value(index) + jump);
    test(index, proposal.value, proposal.log_ratio);
  }

  /// Makes the target a receptor or, if it is one, gives it a row from the prior.
  void move_role(std::size_t target) {
    const double share = model_.receptor_share(target);
    if (share == 0) return;
    const bool leaves = is_receptor(target);
    const auto row = leaves ? model_.draw_row(target, dice_) : model_.receptor_row(target);
    test(row_changes(layout_, target, row), leaves ? -logit(share) : logit(share));
  }

  /// Moves two of a target's weights at once.
  void test_pair(std::size_t target, std::array<std::size_t, 2> sources, Proposal a, Proposal b) {
    test(std::array{Change{layout_.weight(sources[0], target), a.value},
                    Change{layout_.weight(sources[1], target), b.value}},
         a.log_ratio + b.log_ratio);
  }

  /// A parent in proportion to its squared weight.
  std::size_t strong_parent(std::size_t target) {
    const std::span weights(&parameters_[layout_.weight(0, target)], layout_.nodes);
    float left = std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 0.0F);
    left *= dice_.uniform();
    std::size_t source = 0;
    while (source + 1 < weights.size() && (left -= weights[source] * weights[source]) > 0) {
      ++source;
    }
    return source;
  }

  /// Exchanges a strong parent's weight with another's. The pair is as likely to be chosen after.
  void swap_parents(std::size_t target) {
    const std::size_t a = strong_parent(target), b = dice_.below(layout_.nodes);
    if (a == b || !is_free(a, target) || !is_free(b, target)) return;
    test_pair(target, {a, b}, set_to(a, target, value(layout_.weight(b, target))),
              set_to(b, target, value(layout_.weight(a, target))));
  }

  /// One weight gains what another loses, which changes nothing where both sources are on.
  void trade_weight(std::size_t target) {
    const std::size_t a = dice_.below(layout_.nodes + 1), b = dice_.below(layout_.nodes + 1);
    if (a == b || !is_free(a, target) || !is_free(b, target)) return;
    const Proposal first = propose_weight(a, target);
    const float sum = value(layout_.weight(a, target)) + value(layout_.weight(b, target));
    test_pair(target, {a, b}, first, set_to(b, target, sum - first.value));
  }

  /// The prior is uniform in the angle asin(sqrt(chance)).
  void move_start(std::size_t target) {
    if (!model_.options().learn_start || is_receptor(target)) return;
    const std::size_t index = layout_.start(target);
    const double angle = std::asin(std::sqrt(value(index))) + step(1.5);
    test(index, square(std::sin(angle)), 0);
  }

  void move_steps(std::size_t index) {
    constexpr std::array jumps{-2, -1, -1, 1, 1, 2};
    const int old = static_cast<int>(value(index));
    const int steps = old + jumps[dice_.below(jumps.size())];
    test(index, steps, model_.log_prior_of_steps(steps) - model_.log_prior_of_steps(old));
  }

  /// The prior is uniform in the logarithm.
  void move_misreading() {
    if (model_.options().misreading) return;
    const double rate = value(layout_.misreading()) * std::exp(step(1.5));
    if (rate < Model::least_misreading || rate > Model::most_misreading) return;
    test(layout_.misreading(), rate, 0);
  }

  const Model& model_;
  const Layout& layout_;
  Likelihood& chain_;
  const Parameters& parameters_;
  /// Whether weights are now proposed from the prior, or by a step.
  bool from_prior_ = false;
  Dice dice_;
};

}  // namespace

void mutate(const Model& model, Likelihood& chain, std::size_t sweeps, Random& random) {
  Mutator mutator(model, chain, random);
  if (sweeps == 0) mutator.move_any();
  for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t target = 0; target < model.layout().targets; ++target)
      mutator.move_row(target);
    mutator.move_network();
  }
}

}  // namespace sigweave::pbtn
