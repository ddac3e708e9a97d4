// The drugs' part in the grid's sweeps. Highway includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_DRUGS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_DRUGS_INL_HPP
#undef SIGWEAVE_ODE_DRUGS_INL_HPP
#else
#define SIGWEAVE_ODE_DRUGS_INL_HPP
#endif

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/packing.hpp"
#include "ode/grid/seats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// What the drugs do to one chunk. A pack's B becomes B * production + lift, its rate has a factor,
/// and an edge its weakening.
class Drugs {
 public:
  Floats production, lift, rate, weakening;
  /// Derivatives of the loss, for the sweeps to add to. `by_log_production` holds the lift fixed.
  Floats by_log_production, by_lift, by_log_rate, by_log_weakening;

  Drugs(const Packing& packing, const LaneTable& doses, std::size_t experiments,
        std::size_t stride) {
    const std::size_t packs = packing.packs() * stride;
    const std::size_t edges = packing.edges() * stride;
    factors_.share_out({{&production, packs}, {&rate, packs}, {&weakening, edges}});
    slopes_.share_out(
        {{&by_log_production, packs}, {&by_log_rate, packs}, {&by_log_weakening, edges}});
    lifts_.share_out({{&lift, packs}, {&by_lift, packs}});
    const std::size_t chunk_size = stride * group_size;
    for (std::size_t first = 0; first < experiments; first += chunk_size) {
      first_dose_.push_back(doses_.size());
      for (const Packing::Action& action : packing.actions) {
        const bool weakens = action.form == InhibitorForm::activity;
        const Floats array = weakens                              ? weakening
                             : action.form == InhibitorForm::rate ? rate
                                                                  : production;
        const std::size_t seat =
            array.lanes - factors_.data() + Chunk{.stride = stride}.lane_of(action.seat);
        const float* given = doses(0, action.drug) + first;
        const auto own = static_cast<std::ptrdiff_t>(doses_.size());
        for (std::size_t e = 0; e < std::min(chunk_size, experiments - first); ++e) {
          if (given[e] == 0) continue;
          auto dose = std::ranges::find(doses_.begin() + own, doses_.end(), given[e], &Dose::level);
          if (dose == doses_.end())
            dose = doses_.insert(dose, {&action, given[e], std::log(given[e])});
          dose->lanes.push_back(seat + e / group_size * lanes + e % group_size);
        }
      }
    }
    first_dose_.push_back(doses_.size());
  }

  void apply(std::span<const float> parameters, const Chunk& chunk) {
    factors_.fill(1);
    slopes_.fill(0);
    lifts_.fill(0);
    for (Dose& dose : doses_in(chunk)) {
      dose.respond(parameters);
      const float left = left_by(parameters[dose.action->strength], dose.share);
      const float factor = dose.weakens() ? 1 / left : left;
      for (const std::size_t lane : dose.lanes) {
        factors_.data()[lane] *= factor;
        if (dose.lifts()) lift.lanes[lane] = 1 - (1 - lift.lanes[lane]) * left;
      }
    }
  }

  /// Adds the derivatives by the strengths and the curves to `gradient`.
  void collect(std::span<const float> parameters, const Chunk& chunk, std::span<float> gradient) {
    for (const Dose& dose : doses_in(chunk)) {
      const float strength = parameters[dose.action->strength];
      float by_blocked = 0;
      for (const std::size_t lane : dose.lanes) {
        by_blocked += slopes_.data()[lane];
        if (dose.lifts()) by_blocked -= by_lift.lanes[lane] * (1 - lift.lanes[lane]);
      }
      by_blocked /= (dose.weakens() ? 1 : -1) * left_by(strength, dose.share);
      gradient[dose.action->strength] += by_blocked * dose.share;
      if (const auto& curve = dose.action->curve) {
        gradient[curve->first] += by_blocked * strength * dose.by_affinity;
        gradient[curve->second] += by_blocked * strength * dose.by_slope;
      }
    }
  }

 private:
  /// One action at one dose, in the experiments of a chunk that have it.
  struct Dose {
    const Packing::Action* action;
    float level, log_level;
    boost::container::small_vector<std::size_t, 12> lanes = {};
    /// The `DoseCurve`'s value, and its derivatives.
    float share = level, by_affinity = 0, by_slope = 0;

    bool weakens() const { return action->form == InhibitorForm::activity; }
    bool lifts() const { return action->form == InhibitorForm::headroom; }

    /// With p = dose^slope and b = affinity^slope, the share is p (1 + b) / (1 + p b).
    void respond(std::span<const float> parameters) {
      if (!action->curve || level == 1) return;
      const float affinity = parameters[action->curve->first];
      const float slope = parameters[action->curve->second];
      const float log_affinity = std::log(affinity);
      const float p = std::exp(slope * log_level), b = std::exp(slope * log_affinity);
      share = p * (1 + b) / (1 + p * b);
      const float by_log_p = share / (1 + p * b);
      const float by_log_b = by_log_p * (1 - p) * b / (1 + b);
      by_affinity = by_log_b * slope / affinity;
      by_slope = by_log_p * log_level + by_log_b * log_affinity;
    }
  };

  std::span<Dose> doses_in(const Chunk& chunk) {
    const std::size_t index = chunk.first_group / chunk.stride;
    return {doses_.data() + first_dose_[index], doses_.data() + first_dose_[index + 1]};
  }

  /// The first two start with `production`, so that a lane of it is also one of `lift`.
  Arena factors_, slopes_, lifts_;
  std::vector<Dose> doses_;
  std::vector<std::size_t> first_dose_;
};

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
