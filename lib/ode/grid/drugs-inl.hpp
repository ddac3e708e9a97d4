// The drugs' part in the grid's sweeps. Highway includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_DRUGS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_DRUGS_INL_HPP
#undef SIGWEAVE_ODE_DRUGS_INL_HPP
#else
#define SIGWEAVE_ODE_DRUGS_INL_HPP
#endif

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ode/grid/packing.hpp"
#include "ode/grid/seats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// What the drugs do to one chunk: factors on each pack's B and rate, and each edge's weakening.
class Drugs {
 public:
  Floats production, rate, weakening;
  /// Derivatives of the loss by their logarithms, for the sweeps to add to.
  Floats by_log_production, by_log_rate, by_log_weakening;

  Drugs(const Packing& packing, const LaneTable& doses, std::size_t experiments,
        std::size_t stride) {
    const std::size_t packs = packing.packs() * stride;
    const std::size_t edges = packing.edges() * stride;
    factors_.share_out({{&production, packs}, {&rate, packs}, {&weakening, edges}});
    slopes_.share_out(
        {{&by_log_production, packs}, {&by_log_rate, packs}, {&by_log_weakening, edges}});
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
        for (std::size_t e = 0; e < std::min(chunk_size, experiments - first); ++e) {
          if (given[e] == 0) continue;
          doses_.push_back(
              {given[e], weakens, action.strength, seat + e / group_size * lanes + e % group_size});
        }
      }
    }
    first_dose_.push_back(doses_.size());
  }

  void apply(std::span<const float> parameters, const Chunk& chunk) {
    factors_.fill(1);
    slopes_.fill(0);
    for (const Dose& dose : doses_in(chunk)) {
      const float left = left_by(parameters[dose.strength], dose.level);
      factors_.data()[dose.lane] *= dose.weakens ? 1 / left : left;
    }
  }

  /// Adds the derivatives by the strengths to `gradient`.
  void collect(std::span<const float> parameters, const Chunk& chunk, std::span<float> gradient) {
    for (const Dose& dose : doses_in(chunk)) {
      gradient[dose.strength] += slopes_.data()[dose.lane] *
                                 (dose.weakens ? dose.level : -dose.level) /
                                 left_by(parameters[dose.strength], dose.level);
    }
  }

 private:
  /// One action in one experiment.
  struct Dose {
    float level;
    bool weakens;
    std::size_t strength;
    std::size_t lane;
  };

  std::span<const Dose> doses_in(const Chunk& chunk) const {
    const std::size_t index = chunk.first_group / chunk.stride;
    return {doses_.data() + first_dose_[index], doses_.data() + first_dose_[index + 1]};
  }

  Arena factors_, slopes_;
  std::vector<Dose> doses_;
  std::vector<std::size_t> first_dose_;
};

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
