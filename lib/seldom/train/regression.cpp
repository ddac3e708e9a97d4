#include "seldom/train/regression.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "seldom/train/regression.cpp"
#include <hwy/foreach_target.h>

#include "base/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::seldom::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;
using V = Vec<float>;
constexpr std::size_t lanes = lanes_of<float>;

/// B lies between 0 and 1, so a regressor that barely varies can explain nothing.
constexpr float ridge = 2;

/// Gram-Schmidt on columns of readings, each times the root of its weight. The ridge is a further
/// row of each column, which only that one has.
class Basis {
 public:
  explicit Basis(const Regression& task)
      : task_(task),
        vectors_((task.grid.experiments + lanes - 1) / lanes),
        size_(task.grid.intervals.size() * vectors_),
        columns_((2 + task.basic.size() + task.taken.size() + 4) * size_ * lanes) {
    for (std::size_t row = 0; const ode::Interval& interval : task.grid.intervals) {
      const double z = interval.step / task.tau;
      rules_.push_back(
          {static_cast<float>(std::exp(-z)), static_cast<float>(z > 0 ? -std::expm1(-z) / z : 1)});
      const Vectors weights{task.readings.weights(row, task.node)};
      const Vectors values{task.readings.values(row, task.node)};
      for (std::size_t v = 0, at = row++ * vectors_; v < vectors_; ++v, ++at) {
        column(roots).set(at, hn::Sqrt(weights[v]));
        column(residual).set(at, column(roots)[at] * values[v]);
      }
    }
  }

  /// Takes in the response to the node's start, as B stays at 0.
  void add_start() {
    const Vectors given{task_.readings.initial(0, task_.node)};
    float share = 1;
    for (std::size_t row = 0; row < rules_.size(); ++row) {
      share *= std::pow(rules_[row].decay, static_cast<float>(task_.grid.intervals[row].steps));
      share = share > 1e-6F ? share : 0;  // keeps clear of the slow subnormals
      for (std::size_t v = 0, at = row * vectors_; v < vectors_; ++v, ++at) {
        const V start = hn::IfThenElse(hn::IsNaN(given[v]), splat(1.F), given[v]);
        column(end_).set(at, start * splat(share) * column(roots)[at]);
      }
    }
    add(end_);
  }

  /// Sets the two columns after the basis: the responses to a drive, and to its product with a
  /// gate.
  void respond(std::size_t drive, std::size_t gate) {
    const Vectors alone = column(end_), gated = column(end_ + 1), root = column(roots);
    const std::size_t stride = task_.drives.stride() / lanes;
    for (std::size_t v = 0; v < vectors_; ++v) {
      const Vectors hills = Vectors{task_.drives(drive, 0)}.from(v);
      const Vectors gates = Vectors{task_.drives(gate, 0)}.from(v);
      V b = splat(0.F), x = b, gated_b = b, gated_x = b;
      for (std::size_t row = 0, step = 0; row < rules_.size(); ++row) {
        const auto [decay, lag] = rules_[row];
        const V kept = splat(decay), before = splat(lag - decay), after = splat(1 - lag);
        for (std::size_t k = 0; k < task_.grid.intervals[row].steps; ++k, step += stride) {
          const V next = hills[step], gated_next = next * gates[step];
          x = hn::MulAdd(kept, x, hn::MulAdd(before, b, after * next));
          gated_x = hn::MulAdd(kept, gated_x, hn::MulAdd(before, gated_b, after * gated_next));
          b = next;
          gated_b = gated_next;
        }
        const std::size_t at = row * vectors_ + v;
        alone.set(at, x * root[at]);
        gated.set(at, gated_x * root[at]);
      }
    }
  }

  void add_alone() { add(end_); }
  void add_gated() { add(end_ + 1); }

  /// How far the first response would lower the loss, or both.
  double gain(bool both) const {
    auto [alone_size, overlap] = with_responses(end_);
    float gated_size = with_responses(end_ + 1)[1];
    for (std::size_t known = first_known; known < end_; ++known) {
      const auto [alone, gated] = with_responses(known);
      alone_size -= alone * alone;
      overlap -= alone * gated;
      gated_size -= gated * gated;
    }
    const auto [alone_reach, gated_reach] = with_responses(residual);
    alone_size = std::max(alone_size, 0.F) + ridge;
    const float shared = overlap / alone_size, beyond = gated_reach - shared * alone_reach;
    return alone_reach * alone_reach / alone_size +
           (both ? beyond * beyond / (std::max(gated_size - shared * overlap, 0.F) + ridge) : 0);
  }

  double loss() const { return dots(residual, residual, residual)[0]; }

 private:
  enum Column : std::size_t { roots, residual, first_known };
  struct Rule {
    float decay, lag;
  };

  Vectors<float> column(std::size_t index) { return Vectors{columns_.data()}.from(index * size_); }

  /// One column's products with two others.
  std::array<float, 2> dots(std::size_t one, std::size_t first, std::size_t second) const {
    const Vectors all{columns_.data()};
    const auto own = all.from(one * size_), a = all.from(first * size_),
               b = all.from(second * size_);
    V with_a = splat(0.F), with_b = with_a;
    for (std::size_t at = 0; at < size_; ++at) {
      with_a = hn::MulAdd(own[at], a[at], with_a);
      with_b = hn::MulAdd(own[at], b[at], with_b);
    }
    return {hn::GetLane(hn::SumOfLanes(Tag<float>(), with_a)),
            hn::GetLane(hn::SumOfLanes(Tag<float>(), with_b))};
  }
  std::array<float, 2> with_responses(std::size_t one) const { return dots(one, end_, end_ + 1); }

  /// to = factor * to + more * from
  void combine(std::size_t to, float factor, float more, std::size_t from) {
    const Vectors sum = column(to), term = column(from);
    for (std::size_t at = 0; at < size_; ++at)
      sum.set(at, hn::MulAdd(splat(factor), sum[at], splat(more) * term[at]));
  }

  void add(std::size_t regressor) {
    auto [size, reach] = dots(regressor, regressor, residual);
    std::vector<float> overlaps;
    for (std::size_t known = first_known; known < end_; ++known)
      overlaps.push_back(dots(regressor, known, known)[0]);
    for (std::size_t known = first_known; const float overlap : overlaps) {
      combine(regressor, 1, -overlap, known++);
      size -= overlap * overlap;
    }
    const float scale = 1 / std::sqrt(std::max(size, 0.F) + ridge);
    combine(end_, 0, scale, regressor);
    combine(residual, 1, -scale * reach, end_++);
  }

  const Regression& task_;
  /// In a row of readings, and in a column.
  std::size_t vectors_, size_;
  std::vector<Rule> rules_;
  Aligned<float> columns_;
  std::size_t end_ = first_known;
};

}  // namespace

Gains regress(const Regression& task, std::span<const std::size_t> further) {
  Basis basis(task);
  basis.add_start();
  for (const std::span drives : {task.basic, task.taken}) {
    for (const std::size_t drive : drives) {
      basis.respond(drive, drive);
      basis.add_alone();
    }
  }
  if (task.taken.size() > 1) {
    basis.respond(task.taken[1], task.taken[0]);
    basis.add_gated();
  }
  Gains result{basis.loss(), {}};
  result.gains.reserve(further.size());
  for (const std::size_t drive : further) {
    basis.respond(drive, task.taken.empty() ? drive : task.taken[0]);
    result.gains.push_back(basis.gain(!task.taken.empty()));
  }
  return result;
}

}  // namespace sigweave::seldom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::seldom {

HWY_EXPORT(regress);

Gains gains_of(const Regression& regression, std::span<const std::size_t> further) {
  return HWY_DYNAMIC_DISPATCH(regress)(regression, further);
}

}  // namespace sigweave::seldom
#endif
