#include "seldom/stability.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "seldom/network.hpp"

namespace sigweave::seldom {
namespace {

double shared_calls(std::span<const double> a, std::span<const double> b, double threshold) {
  double both = 0, either = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    both += a[i] >= threshold && b[i] >= threshold ? 2 : 0;
    either += (a[i] >= threshold ? 1 : 0) + (b[i] >= threshold ? 1 : 0);
  }
  return either > 0 ? both / either : 1;
}

}  // namespace

std::vector<Stability> stability_by_size(const Ensemble& ensemble) {
  constexpr std::size_t largest_half = 512;
  constexpr int splits = 3;
  std::vector<std::size_t> order(ensemble.members.size());
  std::iota(order.begin(), order.end(), 0);
  const NetworkInference inference(ensemble);
  std::vector<Stability> sizes;
  Random random(1);
  for (std::size_t size = std::min(order.size() / 2, largest_half); size > 0; size /= 2) {
    std::vector<double> correlations, shares;
    for (int split = 0; split < splits; ++split) {
      random.shuffle(order);
      const auto a = inference.scores(std::span(order).first(size));
      const auto b = inference.scores(std::span(order).subspan(size, size));
      correlations.push_back(correlation(a.score.flat(), b.score.flat()));
      shares.push_back(
          shared_calls(a.sureness.flat(), b.sureness.flat(), ensemble.recipe.network.threshold));
    }
    sizes.push_back({size, mean(correlations), mean(shares)});
  }
  return sizes;
}

}  // namespace sigweave::seldom
