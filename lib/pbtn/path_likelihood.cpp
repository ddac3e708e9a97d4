#include <algorithm>
#include <cassert>

#include "base/error.hpp"
#include "pbtn/collapse.hpp"
#include "pbtn/likelihood.hpp"
#include "pbtn/replay.hpp"

namespace sigweave::pbtn {
namespace {

/// The chain holds a path: every node's state at every step of every series. Given the path the
/// weights could hardly move, so each proposal lets part of the path go:
///  - With a target in focus, its own path is summed out, and drawn again on release.
///  - Otherwise the whole path is replayed.
class PathLikelihood final : public Likelihood {
 public:
  explicit PathLikelihood(const Model& model)
      : layout_(model.layout()),
        lanes_(model.problem(), model.options().gamma),
        path_(lanes_.states()),
        collapse_(lanes_, path_),
        replay_(lanes_, path_) {}

  void begin(Parameters parameters, Random& random) override {
    parameters_ = std::move(parameters);
    for (std::size_t i = 0; i < layout_.targets; ++i) {
      while (!fits(parameters_, i)) {
        for (std::size_t j = 0; j <= layout_.nodes; ++j) parameters_[layout_.weight(j, i)] /= 2;
      }
    }
    replay_.simulate(parameters_, random);
    set_heat(heat_);
  }

  void restore(const Chain& chain) override {
    parameters_ = chain.parameters;
    reserve(path_, layout_.layers(parameters_));
    if (chain.path.size() != rows_of(path_, 0, layout_.layers(parameters_)).size()) {
      throw InputError("a saved chain is damaged: its path does not fit its steps");
    }
    std::ranges::copy(chain.path, path_(0, 0));
    set_heat(heat_);
  }

  Chain save() const override {
    return {.parameters = parameters_,
            .path = {path_(0, 0), path_(layout_.layers(parameters_), 0)}};
  }

  const Parameters& parameters() const override { return parameters_; }

  void set_heat(double heat) override {
    heat_ = heat;
    collapse_.reset(heat);
    replay_.reset(heat);
  }

  double fit_at(double heat) const override {
    const float trust = lanes_.dynamics(parameters_, heat).trust;
    LayerReadings by_layer;
    lanes_.plan(parameters_, by_layer);
    double fit = 0;
    for (std::size_t t = 0; t < by_layer.size(); ++t) {
      if (by_layer[t] == nullptr) continue;
      const float* states = path_(t, 0);
      for (std::size_t at = 0; at < layout_.targets * lanes_.count(); ++at) {
        fit += std::log(1 + trust * by_layer[t][at] * (2 * states[at] - 1));
      }
    }
    return fit;
  }

  void focus(std::size_t target) override {
    assert(!focused_ && target < layout_.targets);
    collapse_.focus(parameters_, target);
    focused_ = true;
  }

  void release(Random& random) override {
    assert(focused_);
    collapse_.release(random);
    replay_.reset(heat_);
    focused_ = false;
  }

  double propose(std::span<const Change> changes, Random& random) override {
    changes_.clear();
    for (const Change& change : changes) changes_.push_back({change.index, change.value});
    return focused_ ? collapse_.propose(parameters_, changes) : propose_replay(random);
  }

  double propose_steps(Change change, Random& random) override {
    assert(!focused_);
    changes_ = {change};
    trial_ = parameters_;
    make_changes(changes_, trial_);
    return replay_.propose_steps(parameters_, trial_, change.index - layout_.steps(0), random);
  }

  void accept() override {
    make_changes(changes_, parameters_);
    if (focused_) return collapse_.accept();
    replay_.accept();
    collapse_.reset(heat_);
  }

 private:
  bool fits(const Parameters& parameters, std::size_t target) const {
    return Reach::of(layout_, parameters, target).fits(lanes_.gamma());
  }

  double propose_replay(Random& random) {
    trial_ = parameters_;
    make_changes(changes_, trial_);
    for (const Change& change : changes_) {
      const std::size_t target = change.index / layout_.row_size();
      if (target < layout_.targets && !fits(trial_, target)) return impossible;
    }
    return replay_.propose(parameters_, trial_, random);
  }

  Layout layout_;
  Lanes lanes_;
  double heat_ = 1;
  Parameters parameters_, trial_;
  std::vector<Change> changes_;
  LaneTable path_;
  bool focused_ = false;
  Collapse collapse_;
  Replay replay_;
};

}  // namespace

std::unique_ptr<Likelihood> path_likelihood(const Model& model) {
  return std::make_unique<PathLikelihood>(model);
}

}  // namespace sigweave::pbtn
