#include "report/draw/axis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"

namespace sigweave::report {
namespace {

/// About `count` multiples of 1, 2 or 5 times a power of ten.
Numbers round_ticks(const Axis& axis, double count) {
  Numbers ticks;
  if (axis.warp == Axis::Warp::log && axis.high > 9 * axis.low) {
    const bool wide = axis.high > 300 * axis.low;
    for (int power = static_cast<int>(std::floor(std::log10(axis.low)));
         power <= std::log10(axis.high); ++power) {
      for (const double digit : wide ? Numbers{1} : Numbers{1, 2, 5}) {
        ticks.push_back(digit * std::pow(10, power));
      }
    }
    return ticks;
  }
  const double rough = (axis.high - axis.low) / count;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough > 7 * power     ? 10
                               : rough > 3 * power   ? 5
                               : rough > 1.4 * power ? 2
                                                     : 1);
  for (int i = 0; i <= 2 * count; ++i)
    ticks.push_back((std::ceil(axis.low / step) + i) * step + 0.0);
  return ticks;
}

}  // namespace

Axis Axis::around(std::span<const double> values, std::string label, Warp warp) {
  Axis axis{missing, missing, warp, std::move(label)};
  for (const double value : values) {
    if (!std::isfinite(axis.warped(value))) continue;
    axis.low = std::fmin(axis.low, value);
    axis.high = std::fmax(axis.high, value);
  }
  if (is_missing(axis.low)) axis.low = axis.high = 1;
  if (axis.high - axis.low <= 1e-4 * std::abs(axis.low)) {
    const double room = axis.low == 0 ? 1 : std::abs(axis.low) / 10;
    axis.low -= room;
    axis.high += room;
  }
  constexpr double margin = 0.05;
  return {axis.value_at(-margin), axis.value_at(1 + margin), warp, axis.label};
}

double Axis::share(double value) const {
  return (warped(value) - warped(low)) / (warped(high) - warped(low));
}

double Axis::value_at(double share) const {
  const double value = std::lerp(warped(low), warped(high), share);
  return warp == Warp::log ? std::exp(value) : warp == Warp::root ? square(value) : value;
}

double Axis::warped(double value) const {
  return warp == Warp::log ? std::log(value) : warp == Warp::root ? std::sqrt(value) : value;
}

Numbers Axis::spaced_ticks(double length, double gap) const {
  const auto inside = [&](Numbers some) {
    std::erase_if(some, [&](double t) { return !(std::abs(share(t) - 0.5) <= 0.5001); });
    return some;
  };
  const double wanted = std::max(3.0, length / gap / 2);
  Numbers all = inside(ticks.empty() ? round_ticks(*this, wanted) : ticks);
  // It takes three to show a scale.
  if (ticks.empty() && all.size() < 3) all = inside(round_ticks(*this, 2 * wanted));
  Numbers kept;
  for (const double tick : all) {
    if (kept.empty() || std::abs(share(tick) - share(kept.back())) * length >= gap) {
      kept.push_back(tick);
    } else if (tick == all.back() && kept.size() > 1) {
      kept.back() = tick;
    }
  }
  return kept;
}

}  // namespace sigweave::report
