#include "optimize/adam.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace sigweave::optimize {

void adam(const Differentiable& objective, std::span<float> x, const AdamOptions& options) {
  // Short memories, as the slopes change by orders of magnitude within a few steps.
  constexpr float slope_memory = 0.8, size_memory = 0.9, warm_up = 3;
  const auto searches = static_cast<Eigen::Index>(options.searches);
  auto best = Eigen::ArrayXXf::Map(x.data(), searches, std::ssize(x) / searches);
  Eigen::ArrayXXf point = best, gradient = 0 * point, slope = gradient, squares = gradient;
  std::vector<double> values(options.searches), best_values(options.searches, HUGE_VAL);
  for (std::size_t done = 0; done < options.evaluations; ++done) {
    objective({point.data(), x.size()}, values, {gradient.data(), x.size()});
    for (Eigen::Index s = 0; s < searches; ++s) {
      if (!std::isfinite(values[s])) {
        point.row(s) = best.row(s);
        gradient.row(s).setZero();
      } else if (values[s] < best_values[s]) {
        best_values[s] = values[s];
        best.row(s) = point.row(s);
      }
    }
    const auto t = static_cast<float>(done + 1);
    slope = slope_memory * slope + (1 - slope_memory) * gradient;
    squares = size_memory * squares + (1 - size_memory) * gradient.square();
    const float step =
        options.step * std::min(t / warm_up, 1.F) * (1 - (t - 1) / options.evaluations);
    point -= step / (1 - std::pow(slope_memory, t)) * slope /
             ((squares / (1 - std::pow(size_memory, t))).sqrt() + options.least_slope);
  }
}

}  // namespace sigweave::optimize
