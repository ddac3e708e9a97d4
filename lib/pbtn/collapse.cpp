#include "pbtn/collapse.hpp"

#include <cassert>

namespace sigweave::pbtn {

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
  const kernel::Dynamics dynamics = lanes_.dynamics(parameters, heat_);
  for (std::size_t t = 0; t + 1 < readings_.size(); ++t) {
    kernel::odds_against(dynamics, path_(t, 0), path_(t + 1, 0), against_(t, 0));
  }
  focus_ = {.used_lanes = dynamics.used_lanes,
            .readings = readings_,
            .trust = dynamics.trust,
            .path = &path_,
            .against = &against_,
            .outgoing = outgoing_,
            .evidence = &evidence_};
  odds_known_ = true;
}

void Collapse::focus(const Parameters& parameters, std::size_t target) {
  if (!odds_known_) find_odds(parameters);
  const Layout& layout = lanes_.layout();
  for (std::size_t j = 0; j < layout.targets; ++j) {
    const float factor = std::exp(lanes_.gamma() * parameters[layout.weight(target, j)]);
    outgoing_[j] = {factor, 1 / factor};
  }
  row_ = {.drive = {.odds = drives_(0, 0),
                    .self = outgoing_[target][0],
                    .start = parameters[layout.start(target)]},
          .reach = Reach::of(layout, parameters, target)};
  trial_.drive.odds = drives_(readings_.size(), 0);
  outgoing_[target] = {1, 1};
  focus_.node = target;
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
      trial_.drive.start = value;
      continue;
    }
    trial_.reach.replace(parameters[index], value);
    const std::size_t source = index - layout.weight(0, focus_.node);
    if (source == focus_.node) {
      trial_.drive.self = std::exp(lanes_.gamma() * value);
    } else {
      shifts_[shifts++] = {source, std::exp(lanes_.gamma() * (value - parameters[index]))};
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
