#include "pbtn/mutation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "base/statistics.hpp"
#include "pbtn/metropolis.hpp"
#include "pbtn/roles.hpp"
#include "pbtn/timing.hpp"

namespace sigweave::pbtn {
namespace {

/// The share of proposals for a weight that are draws from its prior; the others are steps.
constexpr double prior_share = 0.7;

// The widest steps. Those of a weight are in logits, gamma times the weight.
constexpr double widest_weight_step = 6;
constexpr double widest_sharpening = 3.6;
constexpr double widest_log_scale = 1;
constexpr double widest_start_angle = 1.5;
constexpr double widest_log_misreading = 1.5;

// Tries in a sweep, with a target in focus. A change of role is dear and seldom accepted, so a node
// gets several if it starts on, one if its start is unknown, and the others share one.
constexpr int likely_role_tries = 4;
constexpr std::size_t nodes_a_swap = 3, nodes_a_trade = 4;
constexpr int strong_parent_tries = 2, start_tries = 2;
// Those with none in focus. A rewiring and a drive are tried for each target, up to a limit.
constexpr int misreading_tries = 3, flip_tries = 2, regulator_tries = 4;
constexpr std::size_t network_role_tries = 2, most_network_role_tries = 6, most_rewirings = 16;
/// Changes of each interval's steps. The first has more, above all if it is the only one.
constexpr std::size_t steps_tries = 2, first_steps_tries = 8;
constexpr double renewal_share = 0.5;
/// How often a negative basal weight tries the other sign; a positive one always does.
constexpr double rising_flip_share = 0.1;

/// The moves of one chain. None is tuned during a run, so each leaves the posterior invariant.
class Mutator {
 public:
  Mutator(const Model& model, Likelihood& chain, const MutationOptions& options, Dice& dice)
      : model_(model),
        layout_(model.layout()),
        chain_(chain),
        parameters_(chain.parameters()),
        receptor_favour_(options.receptor_favour),
        dice_(dice) {}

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
    if (model_.seen_on_at_start(target)) {
      for (int k = 0; k < likely_role_tries; ++k) move_role(target);
    } else if (!model_.seen_off_at_start(target) || dice_.below(layout_.nodes) == 0) {
      move_role(target);
    }
    choose_proposals();
    for (std::size_t source = 0; source <= layout_.nodes; ++source) move_weight(source, target);
    for (int k = 0; k < start_tries; ++k) move_start(target);
    choose_proposals();
    for (std::size_t k = 0; k < layout_.nodes; k += nodes_a_swap) swap_parents(target);
    for (std::size_t k = 0; k < layout_.nodes; k += nodes_a_trade) {
      trade_weight(target);
      trade_with_parent(target);
    }
    for (int k = 0; k < strong_parent_tries; ++k) {
      scale_parent(target);
      sharpen(target);
    }
    chain_.release(dice_.random());
  }

  /// These bear on many targets, so none is in focus. Most cost a simulation of the whole network.
  void move_network(TimingMoves& timing) {
    for (int k = 0; k < misreading_tries; ++k) move_misreading();
    if (dice_.chance(renewal_share)) chain_.renew(dice_.random());
    for (std::size_t k = 0; k < first_steps_tries / layout_.intervals; ++k) {
      move_steps(layout_.steps(0));
    }
    for (std::size_t interval = 0; interval < layout_.intervals; ++interval) {
      for (std::size_t k = 0; k < steps_tries; ++k) move_steps(layout_.steps(interval));
    }
    timing.retime();
    move_roles();
    for (std::size_t target = 0; target < layout_.targets; ++target) {
      for (int k = 0; k < flip_tries; ++k) flip_basal(target);
    }
    for (std::size_t k = 0; k < std::min(layout_.targets, most_rewirings); ++k) {
      timing.rewire();
      if (const auto target = regulator()) move_drive(*target);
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
  void choose_proposals() { from_prior_ = dice_.chance(prior_share); }

  /// Symmetric, and spread over several scales.
  double step(double widest) {
    const double u = 2 * dice_.uniform() - 1;
    return widest * u * std::abs(u);
  }

  void test(std::span<const Change> changes, double log_ratio) {
    test_changes(chain_, changes, log_ratio, dice_);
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
    return set_to(source, target, old + step(widest_weight_step / model_.options().gamma));
  }

  void move_weight(std::size_t source, std::size_t target) {
    if (!is_free(source, target)) return;
    const Proposal proposal = propose_weight(source, target);
    test(layout_.weight(source, target), proposal.value, proposal.log_ratio);
  }

  /// A target that has a strong child; its own row has no say in the choice. Any other target moves
  /// as freely, and far more cheaply, while it is in focus.
  std::optional<std::size_t> regulator() {
    for (int k = 0; k < regulator_tries; ++k) {
      const std::size_t child = dice_.below(layout_.targets);
      const std::size_t parent = strong_parent(incoming(child), dice_);
      if (parent < layout_.targets && parent != child && !is_receptor(parent)) return parent;
    }
    return {};
  }

  /// A step in the weight of a held node or receptor or, without any, in the basal weight. These
  /// set how soon the target comes on.
  void move_drive(std::size_t target) {
    std::size_t source = layout_.nodes;
    for (std::size_t node = 0, found = 0; node < layout_.nodes; ++node) {
      if ((node >= layout_.targets || is_receptor(node)) && dice_.below(++found) == 0)
        source = node;
    }
    const std::size_t index = layout_.weight(source, target);
    const Proposal proposal =
        set_to(source, target, value(index) + step(widest_weight_step / model_.options().gamma));
    test(index, proposal.value, proposal.log_ratio);
  }

  /// The basal weight's prior is thin around 0, and its sign decides whether the target waits for
  /// its parents. A positive one is rare, so that is where most tries are spent.
  void flip_basal(std::size_t target) {
    if (is_receptor(target)) return;
    const float basal = value(layout_.basal(target));
    if (basal < 0 && !dice_.chance(rising_flip_share)) return;
    const Proposal proposal = set_to(layout_.nodes, target, -basal);
    test(layout_.basal(target), proposal.value,
         proposal.log_ratio + (basal < 0 ? -1 : 1) * std::log(rising_flip_share));
  }

  void move_roles() {
    std::vector<std::size_t> likely;
    for (std::size_t target = 0; target < layout_.targets; ++target) {
      if (model_.receptor_share(target) > 0 && !model_.seen_off_at_start(target))
        likely.push_back(target);
    }
    const std::size_t tries = std::min(network_role_tries * likely.size(), most_network_role_tries);
    for (std::size_t k = 0; k < tries; ++k) move_role(likely[dice_.below(likely.size())]);
  }

  void move_role(std::size_t target) {
    if (model_.receptor_share(target) == 0) return;
    const RoleChange change = other_role(model_, parameters_, target, receptor_favour_, dice_);
    test(row_changes(layout_, target, change.row), change.log_ratio);
  }

  /// Moves two of a target's weights at once.
  void test_pair(std::size_t target, std::array<std::size_t, 2> sources, Proposal a, Proposal b) {
    test(std::array{Change{layout_.weight(sources[0], target), a.value},
                    Change{layout_.weight(sources[1], target), b.value}},
         a.log_ratio + b.log_ratio);
  }

  std::span<const float> incoming(std::size_t target) const {
    return {&parameters_[layout_.weight(0, target)], layout_.nodes};
  }

  /// As `set_to`, for a source that `strong_parent` chose, and must choose again on the way back.
  /// The other weights' sum of squares may rise along with it.
  Proposal set_strong_to(std::size_t source, std::size_t target, double weight,
                         double others_gain = 0) const {
    const double before = square(incoming(target)[source]), after = square(weight);
    const double total = sum_of_squares(incoming(target));
    Proposal proposal = set_to(source, target, weight);
    proposal.log_ratio += std::log(after / before * total / (total - before + after + others_gain));
    return proposal;
  }

  /// The data often give a strong weight only a lower bound, and leave it a long tail to roam.
  void scale_parent(std::size_t target) {
    const std::size_t source = strong_parent(incoming(target), dice_);
    if (!is_free(source, target)) return;
    const double log_factor = widest_log_scale * (2 * dice_.uniform() - 1);
    const Proposal proposal =
        set_strong_to(source, target, incoming(target)[source] * std::exp(log_factor));
    test(layout_.weight(source, target), proposal.value, proposal.log_ratio + log_factor);
  }

  /// A strong parent gains what the basal weight loses.
  void sharpen(std::size_t target) {
    const std::size_t source = strong_parent(incoming(target), dice_), basal = layout_.nodes;
    if (!is_free(source, target)) return;
    const double gain = step(widest_sharpening / model_.options().gamma);
    test_pair(target, {source, basal},
              set_strong_to(source, target, incoming(target)[source] + gain),
              set_to(basal, target, value(layout_.basal(target)) - gain));
  }

  /// Exchanges a strong parent's weight with another's. The pair is as likely to be chosen after.
  void swap_parents(std::size_t target) {
    const std::size_t a = strong_parent(incoming(target), dice_), b = dice_.below(layout_.nodes);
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

  /// The same at the expense of a strong parent, which must be chosen again on the way back.
  void trade_with_parent(std::size_t target) {
    const std::span weights = incoming(target);
    const std::size_t a = dice_.below(layout_.nodes), b = strong_parent(weights, dice_);
    if (a == b || !is_free(a, target) || !is_free(b, target)) return;
    const Proposal first = propose_weight(a, target);
    const double others_gain = square(first.value) - square(weights[a]);
    test_pair(target, {a, b}, first,
              set_strong_to(b, target, weights[a] + weights[b] - first.value, others_gain));
  }

  /// The prior is uniform in the angle asin(sqrt(chance)).
  void move_start(std::size_t target) {
    if (!model_.options().learn_start || is_receptor(target)) return;
    const std::size_t index = layout_.start(target);
    const double angle = std::asin(std::sqrt(value(index))) + step(widest_start_angle);
    test(index, square(std::sin(angle)), 0);
  }

  void move_steps(std::size_t index) {
    constexpr std::array jumps{-2.0F, -1.0F, -1.0F, 1.0F, 1.0F, 2.0F};
    const float steps = value(index) + jumps[dice_.below(jumps.size())];
    test(index, steps,
         model_.log_prior_of_steps(static_cast<int>(steps)) -
             model_.log_prior_of_steps(static_cast<int>(value(index))));
  }

  /// The prior is uniform in the logarithm.
  void move_misreading() {
    if (model_.options().misreading) return;
    const double rate = value(layout_.misreading()) * std::exp(step(widest_log_misreading));
    if (rate < Model::least_misreading || rate > Model::most_misreading) return;
    test(layout_.misreading(), rate, 0);
  }

  const Model& model_;
  const Layout& layout_;
  Likelihood& chain_;
  const Parameters& parameters_;
  double receptor_favour_;
  /// Whether weights are now proposed from the prior, or by a step.
  bool from_prior_ = false;
  Dice& dice_;
};

}  // namespace

void mutate(const Model& model, Likelihood& chain, const MutationOptions& options, Random& random) {
  chain.set_heat(options.heat);
  Dice dice(random);
  Mutator mutator(model, chain, options, dice);
  if (options.sweeps == 0) return mutator.move_any();
  TimingMoves timing(model, chain, options, dice);
  for (std::size_t sweep = 0; sweep < options.sweeps; ++sweep) {
    for (std::size_t target = 0; target < model.layout().targets; ++target)
      mutator.move_row(target);
    mutator.move_network(timing);
  }
}

}  // namespace sigweave::pbtn
