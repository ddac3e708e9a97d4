#include "pbtn/mutation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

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
    if (index >= layout_.steps(0)) return move_steps(index, Basal::kept);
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
    for (int k = 0; k < 2; ++k) {
      scale_parent(target);
      sharpen(target);
    }
    chain_.release(dice_.random());
  }

  /// These change the timing of all that lies downstream, so no one target is in focus. Each costs
  /// a simulation of the whole network, and a change of steps about as many as it has steps.
  void move_network() {
    move_steps(layout_.steps(dice_.below(layout_.intervals)), Basal::adjusted);
    move_misreading();
    for (std::size_t k = 0; k < std::min<std::size_t>(8, layout_.targets / 2); ++k) {
      if (k % 2 == 0) swap_parents(dice_.below(layout_.targets));
      move_drive(dice_.below(layout_.targets));
      scale_parent(dice_.below(layout_.targets));
    }
    for (int k = 0; k < 2; ++k) slide(dice_.chance(0.5) ? Slide::later : Slide::earlier);
    for (int k = 0; k < 10; ++k) retime();
  }

 private:
  enum class Basal { kept, adjusted };
  /// Whether a target comes to follow a child of its parent, or a parent of its parent.
  enum class Slide { later, earlier };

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

  std::span<const float> incoming(std::size_t target) const {
    return {&parameters_[layout_.weight(0, target)], layout_.nodes};
  }
  static float sum_of_squares(std::span<const float> weights) {
    return std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 0.0F);
  }

  /// A parent in proportion to its squared weight.
  std::size_t strong_parent(std::size_t target) {
    const std::span weights = incoming(target);
    float left = sum_of_squares(weights);
    left *= dice_.uniform();
    std::size_t source = 0;
    while (source + 1 < weights.size() && (left -= weights[source] * weights[source]) > 0) {
      ++source;
    }
    return source;
  }

  /// As `set_to`, for a source that `strong_parent` chose, and must choose again on the way back.
  Proposal set_strong_to(std::size_t source, std::size_t target, double weight) const {
    const double before = square(incoming(target)[source]), after = square(weight);
    const double total = sum_of_squares(incoming(target));
    Proposal proposal = set_to(source, target, weight);
    proposal.log_ratio += std::log(after / before * total / (total - before + after));
    return proposal;
  }

  /// The data often give a strong weight only a lower bound, and leave it a long tail to roam.
  void scale_parent(std::size_t target) {
    const std::size_t source = strong_parent(target);
    if (!is_free(source, target)) return;
    const double log_factor = 2 * dice_.uniform() - 1;
    const Proposal proposal =
        set_strong_to(source, target, incoming(target)[source] * std::exp(log_factor));
    test(layout_.weight(source, target), proposal.value, proposal.log_ratio + log_factor);
  }

  /// A strong parent gains what the basal weight loses.
  void sharpen(std::size_t target) {
    const std::size_t source = strong_parent(target), basal = layout_.nodes;
    if (!is_free(source, target)) return;
    const double gain = step(3.6 / model_.options().gamma);
    test_pair(target, {source, basal},
              set_strong_to(source, target, incoming(target)[source] + gain),
              set_to(basal, target, value(layout_.basal(target)) - gain));
  }

  /// Exchanges a strong parent's weight with another's. The pair is as likely to be chosen after.
  void swap_parents(std::size_t target) {
    const std::size_t a = strong_parent(target), b = dice_.below(layout_.nodes);
    if (a == b || !is_free(a, target) || !is_free(b, target)) return;
    test_pair(target, {a, b}, set_to(a, target, value(layout_.weight(b, target))),
              set_to(b, target, value(layout_.weight(a, target))));
  }

  /// How surely `to` lies one step from `from` in that direction, from 0.01 to about 1. It does not
  /// depend on the row of `target`, so it is the same before and after a slide.
  float link(std::size_t from, std::size_t to, Slide direction, std::size_t target) const {
    constexpr float least = 0.01F, half_sure_logit = 4.5F;
    if (direction == Slide::earlier) std::swap(from, to);
    if (to >= layout_.targets || to == from || to == target || from == target) return least;
    const double drive = model_.options().gamma * std::max(incoming(to)[from], 0.0F);
    const double odds = square(square(drive / half_sure_logit));
    return least + static_cast<float>(odds / (1 + odds));
  }
  /// At least 1, so that few moves are spent on a node without such neighbours.
  float all_links(std::size_t from, Slide direction, std::size_t target) const {
    float sum = 0;
    for (std::size_t to = 0; to < layout_.nodes; ++to) sum += link(from, to, direction, target);
    return std::max(sum, 1.0F);
  }

  /// Hands a strong parent's weight to that parent's child or parent, so that all below the target
  /// happens a step later or earlier. `steps` may change an interval's steps along with it.
  void slide(Slide direction, std::optional<Change> steps = {}) {
    const std::size_t target = dice_.below(layout_.targets), a = strong_parent(target);
    if (!is_free(a, target)) return;
    const float there = all_links(a, direction, target);
    float left = there * dice_.uniform();
    std::size_t b = 0;
    while (b < layout_.nodes && (left -= link(a, b, direction, target)) > 0) ++b;
    if (b == layout_.nodes || b == a || !is_free(b, target)) return;

    const float back =
        all_links(b, direction == Slide::later ? Slide::earlier : Slide::later, target);
    const Proposal first = set_to(a, target, incoming(target)[b]);
    const Proposal second = set_to(b, target, incoming(target)[a]);
    std::vector<Change> changes{{layout_.weight(a, target), first.value},
                                {layout_.weight(b, target), second.value}};
    if (steps) changes.push_back(*steps);
    test(changes, first.log_ratio + second.log_ratio + std::log(there / back) +
                      (steps ? log_ratio_of_steps(*steps) : 0));
  }

  /// An interval gains a step, and a path through the network a node, or both lose one. Either
  /// alone would move the readings that pin the timing. Those are mostly in early, short intervals,
  /// which therefore get most tries; a move and its reverse get equally many.
  void retime() {
    std::size_t interval = 0;
    while (interval + 1 < layout_.intervals && dice_.chance(0.35)) ++interval;
    const std::size_t index = layout_.steps(interval);
    const bool gains = dice_.chance(0.5);
    const float steps = value(index) + (gains ? 1.0F : -1.0F);
    const double shortness = 3 / std::max(steps, value(index));
    if (!dice_.chance(shortness * square(shortness))) return;
    slide(gains ? Slide::later : Slide::earlier, Change{index, steps});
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

  double log_ratio_of_steps(Change steps) const {
    return model_.log_prior_of_steps(static_cast<int>(steps.value)) -
           model_.log_prior_of_steps(static_cast<int>(value(steps.index)));
  }

  /// More steps give a node more chances to come on by itself, which a lower basal weight offsets.
  /// `Likelihood::propose` takes that along with a change by one step only.
  void move_steps(std::size_t index, Basal basal) {
    constexpr std::array jumps{-2.0F, -1.0F, -1.0F, 1.0F, 1.0F, 2.0F};
    const float jump = jumps[dice_.below(jumps.size())];
    std::vector<Change> changes{{index, value(index) + jump}};
    double log_ratio = log_ratio_of_steps(changes[0]);
    if (basal == Basal::adjusted && std::abs(jump) == 1 && log_ratio != impossible) {
      constexpr double offset_share = 0.6;
      const double fall =
          offset_share * std::log(changes[0].value / value(index)) / model_.options().gamma;
      for (std::size_t target = 0; target < layout_.targets; ++target) {
        if (is_receptor(target)) continue;
        const Proposal lowered = set_to(layout_.nodes, target, value(layout_.basal(target)) - fall);
        changes.push_back({layout_.basal(target), lowered.value});
        log_ratio += lowered.log_ratio;
      }
    }
    test(changes, log_ratio);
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
