// The parameters as the grid's sweeps use them, and the way back for their derivatives (see
// docs/adjoint.md). Highway includes this file once for each instruction set.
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

#include "ode/grid/packing.hpp"
#include "ode/grid/seats-inl.hpp"
#include "ode/kernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// A vector for each pack, edge or weight, the same in every experiment.
class Terms {
 public:
  Floats tau, initial, n, k, coefficients, fade, log_k_n, ceiling, inverse_ceiling;
  /// Derivatives of the loss, for the sweeps to add to. `by_log_ratio` is by ln(k^n / x^n).
  /// `by_n_log_x` sums that times log2 x.
  Floats by_log_rate, by_initial, by_n_log_x, by_log_ratio, by_coefficients, by_fade,
      by_log_ceiling;

  explicit Terms(const Packing& packing) : packing_(packing), table_(packing.table_size + 1, 1) {
    const std::size_t packs = packing.packs();
    const std::size_t edges = packing.edges();
    const std::size_t weights = packing.first_weight.back();
    const std::size_t fades = packing.fades ? edges : 0;
    // Both start in the order of `Packing::places`.
    values_.share_out({{&tau, packs},
                       {&initial, packs},
                       {&n, edges},
                       {&k, edges},
                       {&coefficients, weights},
                       {&fade, fades},
                       {&log_k_n, edges},
                       {&ceiling, edges},
                       {&inverse_ceiling, edges}});
    slopes_.share_out({{&by_log_rate, packs},
                       {&by_initial, packs},
                       {&by_n_log_x, edges},
                       {&by_log_ratio, edges},
                       {&by_coefficients, weights},
                       {&by_fade, fades},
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

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
