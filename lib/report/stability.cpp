#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "report/charts.hpp"
#include "report/seldom_part.hpp"
#include "seldom/network.hpp"

namespace sigweave::report {
namespace {

/// For each size of ensemble, the mean over a few random splits.
struct Agreement {
  Numbers sizes;
  Numbers correlation;
  /// The share of either network's called edges that the other calls too.
  Numbers shared;
};

double shared_calls(std::span<const double> a, std::span<const double> b, double threshold) {
  double both = 0, either = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    both += a[i] >= threshold && b[i] >= threshold ? 2 : 0;
    either += (a[i] >= threshold ? 1 : 0) + (b[i] >= threshold ? 1 : 0);
  }
  return either > 0 ? both / either : 1;
}

Agreement agreement_by_size(const seldom::Ensemble& ensemble, const RunFacts& run) {
  constexpr std::size_t largest_half = 512;
  constexpr int splits = 3;
  std::vector<std::size_t> order(ensemble.members.size());
  std::iota(order.begin(), order.end(), 0);
  const seldom::PartScores scores(ensemble, run.known);
  Agreement agreement;
  Random random(1);
  for (std::size_t size = std::min(order.size() / 2, largest_half); size > 0; size /= 2) {
    Numbers correlations, shares;
    for (int split = 0; split < splits; ++split) {
      random.shuffle(order);
      const auto a = scores(std::span(order).first(size));
      const auto b = scores(std::span(order).subspan(size, size));
      correlations.push_back(correlation(a.score.flat(), b.score.flat()));
      shares.push_back(shared_calls(a.sureness.flat(), b.sureness.flat(), run.threshold));
    }
    agreement.sizes.push_back(static_cast<double>(size));
    agreement.correlation.push_back(mean(correlations));
    agreement.shared.push_back(mean(shares));
  }
  return agreement;
}

std::string agreement_figure(const Agreement& agreement) {
  Figure figure(560, 260);
  Axis sizes = Axis::around(agreement.sizes, "members in each half", Axis::Warp::log);
  sizes.ticks.assign(agreement.sizes.rbegin(), agreement.sizes.rend());
  Panel panel(figure, {56, 28, 480, 190}, sizes, {.high = 1.03, .label = "agreement"});
  const Style calls = Style::line(colour::blue, 2);
  const Style scores = Style::dashed(colour::vermilion);
  panel.line(scores, agreement.sizes, agreement.correlation);
  panel.points(Style::dots(colour::vermilion, 5), agreement.sizes, agreement.correlation);
  panel.line(calls, agreement.sizes, agreement.shared);
  panel.points(Style::dots(colour::blue, 6), agreement.sizes, agreement.shared);
  figure.legend(56, 10, {{calls, "called edges in common"}, {scores, "correlation of scores"}});
  return figure.svg();
}

}  // namespace

void add_stability(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run) {
  constexpr std::string_view question = "Are there enough members?";
  if (ensemble.members.size() < 2) {
    part.trust.verdict(Verdict::poor, question,
                       "No: one member is one guess. Add more with --resume --members 100.");
    return;
  }
  const Agreement agreement = agreement_by_size(ensemble, run);
  const Verdict verdict = grade(agreement.shared[0], 0.8, 0.6);
  part.trust.verdict(
      verdict, question,
      fmt::format("Two separate sets of {} members agree on {} of their edges.{}",
                  agreement.sizes[0], percent(agreement.shared[0]),
                  verdict == Verdict::good
                      ? ""
                      : " --resume with a higher --members would steady the network."));
  part.sections.back().figure(
      "stability", agreement_figure(agreement),
      "How alike the networks of two separate sets of members are. Where "
      "the curves level off, more members change little; only more data would.");
}

}  // namespace sigweave::report
