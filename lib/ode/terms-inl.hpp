// The parameters as the grid's sweeps use them, and the way back for their derivatives. Highway
// includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_TERMS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_TERMS_INL_HPP
#undef SIGWEAVE_ODE_TERMS_INL_HPP
#else
#define SIGWEAVE_ODE_TERMS_INL_HPP
#endif

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

#include "ode/kernel-inl.hpp"
#include "ode/packing.hpp"
#include "ode/seats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// A vector for each pack, edge or weight, the same in every experiment.
class Terms {
 public:
  Floats tau, initial, n, k, coefficients, log_k_n, ceiling, inverse_ceiling;
  /// Derivatives of the loss, for the sweeps to add to. `by_log_ratio` is by ln(k^n / x^n).
  /// `by_n_log_x` sums that times log2 x.
  Floats by_log_rate, by_initial, by_n_log_x, by_log_ratio, by_coefficients, by_log_ceiling;

  explicit Terms(const Packing& packing) : packing_(packing), table_(packing.table_size + 1, 1) {
    const std::size_t packs = packing.packs();
    const std::size_t edges = packing.edges();
    const std::size_t weights = packing.first_weight.back();
    // Both start in the order of `Packing::places`.
    values_.share_out({{&tau, packs},
                       {&initial, packs},
                       {&n, edges},
                       {&k, edges},
                       {&coefficients, weights},
                       {&log_k_n, edges},
                       {&ceiling, edges},
                       {&inverse_ceiling, edges}});
    slopes_.share_out({{&by_log_rate, packs},
                       {&by_initial, packs},
                       {&by_n_log_x, edges},
                       {&by_log_ratio, edges},
                       {&by_coefficients, weights},
                       {&by_log_ceiling, edges}});
  }

  void assign(std::span<const float> parameters) {
    std::copy_n(parameters.begin(), packing_.table_size, table_.begin());
    const float* table = table_.data();
    float* seat = values_.data();
    for (const std::uint32_t place : packing_.places) {
      store_seat(hn::Set(SeatTag(), table[place]), seat);
      seat += group_size;
    }
    for (std::size_t e = 0; e < packing_.edges(); ++e) {
      const auto curve = Curve<float>::of(n[e], k[e]);
      log_k_n.set(e, curve.log_k_n);
      ceiling.set(e, curve.ceiling);
      inverse_ceiling.set(e, splat(1.F) / curve.ceiling);
    }
    for (std::size_t p = 0; p < packing_.packs(); ++p) {
      const Floats own = coefficients.from(packing_.first_weight[p]);
      for_each_cube_edge(corners(p), [=](std::size_t off, std::size_t on)
                                         HWY_ATTR { own.set(on, own[on] - own[off]); });
    }
    slopes_.fill(0);
  }

  /// Adds the derivatives by the parameters to `gradient`.
  void collect(std::span<float> gradient) {
    for (std::size_t p = 0; p < packing_.packs(); ++p) {
      by_log_rate.set(p, hn::Neg(by_log_rate[p]) / tau[p]);
      const Floats own = by_coefficients.from(packing_.first_weight[p]);
      for_each_cube_edge(corners(p), [=](std::size_t off, std::size_t on)
                                         HWY_ATTR { own.set(off, own[off] - own[on]); });
    }
    for (std::size_t e = 0; e < packing_.edges(); ++e) {
      const V by_log_k_n =
          hn::MulAdd(by_log_ceiling[e], splat(1.F) - inverse_ceiling[e], by_log_ratio[e]);
      by_n_log_x.set(
          e, splat(std::numbers::ln2_v<float>) * (by_log_k_n * log_k_n[e] / n[e] - by_n_log_x[e]));
      by_log_ratio.set(e, by_log_k_n * n[e] / k[e]);
    }
    const float* seat = slopes_.data();
    for (const std::uint32_t place : packing_.places) {
      if (place < packing_.table_size) gradient[place] += sum_of_seat(seat);
      seat += group_size;
    }
  }

 private:
  std::size_t corners(std::size_t pack) const { return std::size_t{1} << packing_.degree(pack); }

  const Packing& packing_;
  /// The parameters, and a 1 for the idle seats.
  std::vector<float> table_;
  Arena values_, slopes_;
};

/// Consecutive groups of experiments, which the sweeps take together. An array that differs by
/// experiment has `stride` vectors for each pack or edge, of which `groups` are in use.
struct Chunk {
  std::size_t first_group = 0;
  std::size_t groups = 0;
  std::size_t stride = 0;

  std::size_t first_experiment() const { return first_group * group_size; }
  std::size_t end_experiment() const { return (first_group + groups) * group_size; }
  /// Where a seat's first group lies in such an array.
  std::size_t lane_of(std::size_t seat) const {
    return seat / seats_a_pack * stride * lanes + seat % seats_a_pack * group_size;
  }
};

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
