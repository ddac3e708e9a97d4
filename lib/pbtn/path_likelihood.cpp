#include <algorithm>
#include <cassert>
#include <utility>

#include "base/error.hpp"
#include "pbtn/collapse.hpp"
#include "pbtn/likelihood.hpp"
#include "pbtn/replay.hpp"

namespace sigweave::pbtn {
namespace {

/// The chain holds a path: every node's state at every step of every series. Given the path the
/// weights could hardly move, so each proposal lets part of the path go:
///  - With a target in focus, its own path is summed out, and drawn again on release.
///  - Otherwise the whole path is replayed. Only the misreading rate moves with the path fixed.
class PathLikelihood final : public Likelihood {
 public:
  explicit PathLikelihood(const Model& model)
      : layout_(model.layout()),
        lanes_(model.problem(), model.options().gamma),
        path_(lanes_.states()),
        collapse_(lanes_, path_),
        replay_(lanes_) {}

  void begin(Parameters parameters, Random& random) override {
    parameters_ = std::move(parameters);
    for (std::size_t i = 0; i < layout_.targets; ++i) {
      while (!fits(parameters_, i)) {
        for (std::size_t j = 0; j <= layout_.nodes; ++j) parameters_[layout_.weight(j, i)] /= 2;
      }
    }
    replay_.simulate(parameters_, trust(), random);
    form_ = Form::noise;
  }

  void restore(const Chain& chain) override {
    parameters_ = chain.parameters;
    reserve(path_, layout_.layers(parameters_));
    if (chain.path.size() != rows_of(path_, 0, layout_.layers(parameters_)).size()) {
      throw InputError("a saved chain is damaged: its path does not fit its steps");
    }
    std::ranges::copy(chain.path, path_(0, 0));
    form_ = Form::states;
    collapse_.reset();
  }

  Chain save() const override {
    const LaneTable path = copy_of_path();
    return {.parameters = parameters_, .path = {path(0, 0), path(layout_.layers(parameters_), 0)}};
  }

  const Parameters& parameters() const override { return parameters_; }

  void set_heat(double heat) override {
    heat_ = heat;
    hold_states();
    collapse_.reset();
  }

  double fit_at(double heat) const override {
    return fit(copy_of_path(), trust_at(parameters_[layout_.misreading()], heat));
  }

  void focus(std::size_t target) override {
    assert(form_ != Form::focused && target < layout_.targets);
    hold_states();
    collapse_.focus(parameters_, trust(), target);
    form_ = Form::focused;
  }

  void release(Random& random) override {
    assert(form_ == Form::focused);
    collapse_.release(random);
    form_ = Form::states;
  }

  double propose(std::span<const Change> changes, Random& random) override {
    changes_.assign(changes.begin(), changes.end());
    if (form_ == Form::focused) return collapse_.propose(parameters_, changes);
    if (changes.size() == 1 && changes[0].index == layout_.misreading()) {
      hold_states();
      return fit(path_, trust_at(changes[0].value, heat_)) - fit(path_, trust());
    }
    return set_trial(random) ? replay_.propose(trial_, first_altered_time(), random) : impossible;
  }

  double propose_retiming(std::span<const Change> changes, Random& random) override {
    changes_.assign(changes.begin(), changes.end());
    return set_trial(random) ? replay_.propose_retiming(trial_, random) : impossible;
  }

  void accept() override {
    make_changes(changes_, parameters_);
    if (form_ == Form::focused) collapse_.accept();
    if (form_ == Form::noise) replay_.accept();
  }

  void renew(Random& random) override {
    hold_noise(random);
    replay_.renew(random);
  }

 private:
  /// Where the path is: in `path_`, there but for one target, or in the replay.
  enum class Form { states, focused, noise };

  float trust() const { return trust_at(parameters_[layout_.misreading()], heat_); }
  bool fits(const Parameters& parameters, std::size_t target) const {
    return Reach::of(layout_, parameters, target).fits(lanes_.gamma());
  }

  void hold_states() {
    if (std::exchange(form_, Form::states) != Form::noise) return;
    replay_.write(path_);
    collapse_.reset();
  }

  void hold_noise(Random& random) {
    assert(form_ != Form::focused);
    if (std::exchange(form_, Form::noise) == Form::noise) return;
    replay_.explain(parameters_, trust(), path_, collapse_.odds_against(parameters_), random);
  }

  LaneTable copy_of_path() const {
    LaneTable path = path_;
    if (form_ == Form::noise) replay_.write(path);
    return path;
  }

  /// The log likelihood of the readings, given the path.
  double fit(const LaneTable& path, float trust) const {
    double sum = 0;
    for (std::size_t time = 0; time <= layout_.intervals; ++time) {
      sum +=
          kernel::fit_readings(lanes_.dynamics(parameters_, trust),
                               path(layout_.layer_at(time, parameters_), 0), lanes_.readings(time));
    }
    return sum;
  }

  /// Returns whether its odds fit.
  bool set_trial(Random& random) {
    hold_noise(random);
    trial_ = parameters_;
    make_changes(changes_, trial_);
    std::size_t checked = 0;
    for (const Change& change : changes_) {
      assert(change.index != layout_.misreading());
      const std::size_t target = change.index / layout_.row_size();
      if (target >= layout_.targets || std::exchange(checked, target + 1) == target + 1) continue;
      if (!fits(trial_, target)) return false;
    }
    return true;
  }

  std::size_t first_altered_time() const {
    std::size_t first = layout_.intervals;
    for (const Change& change : changes_) {
      if (change.index >= layout_.steps(0)) {
        first = std::min(first, change.index - layout_.steps(0) + 1);
      } else {
        if (change.index % layout_.row_size() == layout_.start(0)) return 0;
        first = 1;
      }
    }
    return first;
  }

  Layout layout_;
  Lanes lanes_;
  double heat_ = 1;
  Parameters parameters_, trial_;
  std::vector<Change> changes_;
  Form form_ = Form::states;
  LaneTable path_;
  Collapse collapse_;
  Replay replay_;
};

}  // namespace

std::unique_ptr<Likelihood> path_likelihood(const Model& model) {
  return std::make_unique<PathLikelihood>(model);
}

}  // namespace sigweave::pbtn
