// One step of the grid (see grid.hpp) for one chunk of experiments, and its adjoint, which
// docs/adjoint.md derives. Highway includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_STEP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_STEP_INL_HPP
#undef SIGWEAVE_ODE_STEP_INL_HPP
#else
#define SIGWEAVE_ODE_STEP_INL_HPP
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "ode/grid/drugs-inl.hpp"
#include "ode/grid/terms-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// The coefficients of one pack's steps in one interval. The slopes are derivatives by ln z.
struct Rule {
  enum Part : std::size_t { decay, lag, lead, decay_slope, lag_slope, lead_slope, size };

  static HWY_INLINE void write(V z, Floats rule) {
    const V one = splat(1.F);
    const V e = exp2<float>(hn::Max(z * splat(-std::numbers::log2e_v<float>), splat(-28.F)));
    // Below z = 0.1 the closed form cancels, and its series is exact to single precision.
    const V blend = hn::IfThenElse(
        z < splat(0.1F), z * polynomial(std::array{0.5F, -1.F / 6, 1.F / 24, -1.F / 120}, z),
        one - (one - e) / hn::Max(z, splat(0.1F)));
    rule.set(decay, e);
    rule.set(lag, one - blend);
    rule.set(lead, e * blend);
    rule.set(decay_slope, hn::Neg(z * e));
    rule.set(lag_slope, e - one + blend);
    rule.set(lead_slope, hn::Neg(e * (z * blend + (e - one + blend))));
  }
};

using PackGate = Gate<Floats, float>;

/// Carries d loss / d B down `fold`, to the coefficients and to each regulator's H.
struct Adjoint {
  V share;
  Floats coefficients;
  Floats hills;

  HWY_INLINE Adjoint times(V hill) const { return {share * hill, coefficients, hills}; }
  HWY_INLINE void term(std::size_t index) const { coefficients.add(index, share); }
  HWY_INLINE void slope(std::size_t j, V rise) const { hills.add(j, share * rise); }
};

/// Derivatives of the loss by the values after a step, which `Step::backward` turns into those
/// before it.
struct Pulls {
  Floats gap, b;      ///< by pack
  Floats older_b;     ///< by pack: minus that by the B before, through the trend
  Floats log_level;   ///< by pack: by the natural logarithm of its predicted level
  Floats log_source;  ///< by edge: its part of its source's `log_level`
};

/// Where one step's values lie. Any SIMD store may alias any object whose address is known, so this
/// stays a local value, and its loops copy the arrays' pointers first.
struct Step {
  std::size_t packs, edges, groups, stride;
  const std::size_t* first_edge;
  const std::size_t* first_weight;
  /// Edge e's seat s reads group g's log2 level at log_sources + offsets[e, s] + g * group_stride.
  const float* log_sources;
  const std::uint32_t* offsets;
  std::size_t group_stride;
  Floats rules;
  /// x - B and B, before and after the step.
  Floats gap, b, new_gap, new_b;
  Floats older_b, log_levels, hills;
  /// This step's length over the last one's.
  float stretch;
  /// The inputs' age at the step's end; 0 where no edge fades.
  float age;

  /// The levels on which B is evaluated. Only needed where nodes regulate nodes.
  HWY_INLINE void predict() const {
    for (std::size_t p = 0; p < packs; ++p) {
      const Floats rule = rules.from(p * Rule::size);
      const V decay = rule[Rule::decay], lead = rule[Rule::lead] * splat(stretch);
      for (std::size_t at = p * stride, end = at + groups; at < end; ++at) {
        log_levels.set(at, log2_of_level<float>(predicted(at, decay, lead)));
      }
    }
  }

  HWY_INLINE void forward(const Terms& terms, const Drugs& drugs) const {
    const Floats n = terms.n, log_k_n = terms.log_k_n, ceiling = terms.ceiling, fade = terms.fade;
    const Floats weakening = drugs.weakening, production = drugs.production, lift = drugs.lift;
    for (std::size_t e = 0; e < edges; ++e) {
      Curve<float> curve{n[e], log_k_n[e], ceiling[e]};
      if (age > 0) curve = curve.faded(fade[e] * splat(age));
      const Source source = source_of(e);
      for (std::size_t g = 0, at = e * stride; g < groups; ++g, ++at) {
        hills.set(at, curve.hill(source.log_level(g * group_stride), weakening[at]));
      }
    }
    const Floats coefficients = terms.coefficients;
    for (std::size_t p = 0; p < packs; ++p) {
      const Floats rule = rules.from(p * Rule::size);
      const V decay = rule[Rule::decay], lag = rule[Rule::lag];
      const auto advance = [&](auto fixed, std::size_t degree, std::size_t g,
                               const PackGate& gate) SIGWEAVE_INLINE_LAMBDA {
        const std::size_t at = p * stride + g;
        const V made =
            hn::MulAdd(fold<fixed>(gate, degree, 0, ValueOnly()), production[at], lift[at]);
        new_gap.set(at, hn::MulAdd(b[at] - made, lag, gap[at] * decay));
        new_b.set(at, made);
      };
      for_each_gate(p, coefficients, advance);
    }
  }

  /// The adjoint of `forward`.
  HWY_INLINE void backward(const Terms& terms, const Drugs& drugs, const Pulls pulls) const {
    const Floats coefficients = terms.coefficients, by_coefficients = terms.by_coefficients;
    const Floats production = drugs.production, by_log_production = drugs.by_log_production;
    const Floats lift = drugs.lift, by_lift = drugs.by_lift, by_log_rate = drugs.by_log_rate;
    for (std::size_t p = 0; p < packs; ++p) {
      const Floats rule = rules.from(p * Rule::size);
      const Floats by_own = by_coefficients.from(first_weight[p]);
      const std::size_t first = first_edge[p];
      const auto retreat = [&](auto fixed, std::size_t degree, std::size_t g,
                               const PackGate& gate) SIGWEAVE_INLINE_LAMBDA {
        const std::size_t at = p * stride + g;
        const V by_gap = pulls.gap[at], made = new_b[at];
        const V by_old_b = by_gap * rule[Rule::lag];
        const V by_b = pulls.b[at] - by_old_b;
        pulls.gap.set(at, by_gap * rule[Rule::decay]);
        pulls.b.set(at, by_old_b);
        by_log_rate.add(at, by_gap * hn::MulAdd(b[at] - made, rule[Rule::lag_slope],
                                                gap[at] * rule[Rule::decay_slope]));
        by_log_production.add(at, by_b * (made - lift[at]));
        by_lift.add(at, by_b);

        HWY_ALIGN float local[capacity(fixed) * lanes];
        const Floats by_hills{local};
        // Adding to -0, unlike to 0, changes nothing, so the compiler may leave it out.
        for (std::size_t j = 0; j < degree; ++j) by_hills.set(j, splat(-0.F));
        fold<fixed>(gate, degree, 0, Adjoint{by_b * production[at], by_own, by_hills});
        for (std::size_t j = 0; j < degree; ++j) {
          pulls.log_source.set((first + j) * stride + g, by_hills[j] * gate.hills[j]);
        }
      };
      for_each_gate(p, coefficients, retreat);
    }
    edges_backward(terms, drugs, pulls);
  }

  /// The adjoint of `predict`, once `pulls.log_level` has been summed from `pulls.log_source`.
  HWY_INLINE void predict_backward(const Drugs& drugs, const Pulls pulls) const {
    const Floats by_log_rate = drugs.by_log_rate;
    for (std::size_t p = 0; p < packs; ++p) {
      const Floats rule = rules.from(p * Rule::size);
      const V decay = rule[Rule::decay], decay_slope = rule[Rule::decay_slope];
      const V lead = rule[Rule::lead] * splat(stretch);
      const V lead_slope = rule[Rule::lead_slope] * splat(stretch);
      for (std::size_t at = p * stride, end = at + groups; at < end; ++at) {
        const V level = predicted(at, decay, lead);
        const V by_level =
            hn::IfThenElseZero(level > splat(smallest_level<float>), pulls.log_level[at] / level);
        const V by_trend = by_level * lead;
        by_log_rate.add(
            at, by_level * hn::MulAdd(b[at] - older_b[at], lead_slope, gap[at] * decay_slope));
        pulls.gap.add(at, by_level * decay);
        pulls.b.add(at, by_level + by_trend - pulls.older_b[at]);
        pulls.older_b.set(at, by_trend);
        pulls.log_level.set(at, splat(0.F));
      }
    }
  }

 private:
  /// The sources of one edge's seats.
  struct Source {
    std::array<const float*, seats_a_pack> seats;

    HWY_INLINE V log_level(std::size_t offset) const {
      return join_seats([&](std::size_t s)
                            SIGWEAVE_INLINE_LAMBDA { return load_seat(seats[s] + offset); });
    }
  };

  HWY_INLINE Source source_of(std::size_t edge) const {
    Source source;
    for (std::size_t s = 0; s < seats_a_pack; ++s)
      source.seats[s] = log_sources + offsets[edge * seats_a_pack + s];
    return source;
  }

  HWY_INLINE V predicted(std::size_t at, V decay, V lead) const {
    return hn::MulAdd(b[at] - older_b[at], lead, hn::MulAdd(gap[at], decay, b[at]));
  }

  /// Calls use(fixed, degree, group, gate) for each group of a pack. The H are copied to the stack,
  /// where the compiler keeps them in registers.
  template <class Use>
  HWY_INLINE void for_each_gate(std::size_t pack, Floats coefficients, Use use) const {
    const Floats own_hills = hills.from(first_edge[pack] * stride);
    const Floats own_coefficients = coefficients.from(first_weight[pack]);
    with_degree(first_edge[pack + 1] - first_edge[pack],
                [&](auto fixed, std::size_t degree) SIGWEAVE_INLINE_LAMBDA {
                  for (std::size_t g = 0; g < groups; ++g) {
                    HWY_ALIGN float local[capacity(fixed) * lanes];
                    const PackGate gate{own_coefficients, {local}};
                    for (std::size_t j = 0; j < degree; ++j)
                      gate.hills.set(j, own_hills[j * stride + g]);
                    use(fixed, degree, g, gate);
                  }
                });
  }

  /// From d loss / d ln H, which `pulls.log_source` holds, to each edge's terms and its source.
  HWY_INLINE void edges_backward(const Terms& terms, const Drugs& drugs, const Pulls pulls) const {
    const Floats n = terms.n, inverse_ceiling = terms.inverse_ceiling;
    const Floats by_log_ceiling = terms.by_log_ceiling, by_n_log_x = terms.by_n_log_x;
    const Floats by_log_weakening = drugs.by_log_weakening, by_fade = terms.by_fade;
    for (std::size_t e = 0; e < edges; ++e) {
      const Source source = source_of(e);
      const V own_n = n[e], inverse = inverse_ceiling[e];
      V ceiling_sum = by_log_ceiling[e], n_sum = by_n_log_x[e], ratio_sum = splat(0.F);
      for (std::size_t g = 0, at = e * stride; g < groups; ++g, ++at) {
        const V by_log_hill = pulls.log_source[at];
        const V by_log_ratio = by_log_hill * hn::MulSub(hills[at], inverse, splat(1.F));
        ceiling_sum += by_log_hill;
        ratio_sum += by_log_ratio;
        n_sum = hn::MulAdd(by_log_ratio, source.log_level(g * group_stride), n_sum);
        by_log_weakening.add(at, by_log_ratio);
        pulls.log_source.set(at, hn::Neg(by_log_ratio * own_n));
      }
      by_log_ceiling.set(e, ceiling_sum);
      by_n_log_x.set(e, n_sum);
      if (age > 0) by_fade.add(e, ratio_sum * splat(age));
    }
  }
};

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
