#include "pbtn/collapse.hpp"

#include <cassert>

namespace sigweave::pbtn {
namespace {

/// A chance of starting on, as a replay has it.
float rounded_start(float chance) {
  return chance == 0 ? 0 : 1 / (1 + std::exp(-kernel::from_fixed(Lanes::fixed_start(chance))));
}

}  // namespace

Reach Reach::of(const Layout& layout, const Parameters& parameters, std::size_t target) {
  Reach reach;
  for (std::size_t j = 0; j <= layout.nodes; ++j)
    reach.replace(0, parameters[layout.weight(j, target)]);
  return reach;
}

Collapse::Collapse(const Lanes& lanes, LaneTable& path)
    : lanes_(lanes),
      path_(path),
      against_(lanes.by_target()),
      evidence_(0, 2, lanes.count()),
      outgoing_(lanes.layout().targets),
      drives_(0, 1, lanes.count()),
      shifts_(lanes.layout().nodes + 1) {}

void Collapse::find_odds(const Parameters& parameters) {
  lanes_.plan(parameters, readings_);
  reserve(against_, readings_.size());
  reserve(evidence_, readings_.size());
  reserve(drives_, 2 * readings_.size());
  rounded_.resize(parameters.size());
  std::ranges::transform(parameters, rounded_.begin(), [&](float weight) {
    return kernel::from_fixed(lanes_.fixed_weight(weight)) / lanes_.gamma();
  });
  const kernel::Dynamics dynamics = lanes_.dynamics(rounded_, 0);
  for (std::size_t t = 0; t + 1 < readings_.size(); ++t) {
    kernel::odds_against(dynamics, path_(t, 0), path_(t + 1, 0), against_(t + 1, 0));
  }
  focus_ = {.used_lanes = dynamics.used_lanes,
            .readings = readings_,
            .path = &path_,
            .against = &against_,
            .outgoing = outgoing_,
            .evidence = &evidence_};
  odds_known_ = true;
}

const LaneTable& Collapse::odds_against(const Parameters& parameters) {
  if (!odds_known_) find_odds(parameters);
  const Layout& layout = lanes_.layout();
  for (std::size_t i = 0; i < layout.targets; ++i) {
    const kernel::Fixed logit = Lanes::fixed_start(parameters[layout.start(i)]);
    const float odds = std::exp(kernel::from_fixed(logit)), inverse = 1 / odds;
    std::transform(path_(0, i), path_(0, i + 1), against_(0, i),
                   [&](float state) { return state > 0 ? inverse : odds; });
  }
  return against_;
}

void Collapse::focus(const Parameters& parameters, float trust, std::size_t target) {
  if (!odds_known_) find_odds(parameters);
  const Layout& layout = lanes_.layout();
  for (std::size_t j = 0; j < layout.targets; ++j) {
    const float factor = factor_of(parameters[layout.weight(target, j)]);
    outgoing_[j] = {factor, 1 / factor};
  }
  row_ = {.drive = {.odds = drives_(0, 0),
                    .self = outgoing_[target][0],
                    .start = rounded_start(parameters[layout.start(target)])},
          .reach = Reach::of(layout, parameters, target)};
  trial_.drive.odds = drives_(readings_.size(), 0);
  outgoing_[target] = {1, 1};
  focus_.node = target;
  focus_.trust = trust;
  focus_.held = lanes_.held(target);
  kernel::sum_out(focus_, row_.drive);
}

double Collapse::propose(const Parameters& parameters, std::span<const Change> changes) {
  const Layout& layout = lanes_.layout();
  trial_.drive.self = row_.drive.self;
  trial_.drive.start = row_.drive.start;
  trial_.reach = row_.reach;
  std::size_t shifts = 0;
  for (const auto [index, value] : changes) {
    assert(index / layout.row_size() == focus_.node && "only the focused row may change");
    if (index == layout.start(focus_.node)) {
      trial_.drive.start = rounded_start(value);
      continue;
    }
    trial_.reach.replace(parameters[index], value);
    const std::size_t source = index - layout.weight(0, focus_.node);
    if (source == focus_.node) {
      trial_.drive.self = factor_of(value);
    } else {
      shifts_[shifts++] = {source, factor_of(value, parameters[index])};
    }
  }
  if (!trial_.reach.fits(lanes_.gamma())) return impossible;
  trial_.log_likelihood =
      kernel::weigh(focus_, row_.drive.odds, {shifts_.data(), shifts}, trial_.drive);
  return trial_.log_likelihood - row_.log_likelihood;
}

void Collapse::release(Random& random) {
  const std::span uniforms(trial_.drive.odds, readings_.size() * lanes_.count());
  kernel::fill(kernel::Law::uniform, random.bits(), uniforms);
  kernel::redraw(focus_, row_.drive, uniforms.data());
}

}  // namespace sigweave::pbtn
