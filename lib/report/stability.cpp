#include <fmt/core.h>

#include "report/charts.hpp"
#include "report/seldom_part.hpp"
#include "seldom/stability.hpp"

namespace sigweave::report {
namespace {

std::string agreement_figure(std::span<const seldom::Stability> stability) {
  Numbers members, correlation, shared;
  for (const seldom::Stability& size : stability) {
    members.push_back(static_cast<double>(size.members));
    correlation.push_back(size.correlation);
    shared.push_back(size.shared_calls);
  }
  Figure figure(560, 260);
  Axis sizes = Axis::around(members, "members in each half", Axis::Warp::log);
  sizes.ticks.assign(members.rbegin(), members.rend());
  Panel panel(figure, {56, 28, 480, 190}, sizes, {.high = 1.03, .label = "agreement"});
  const Style calls = Style::line(colour::blue, 2);
  const Style scores = Style::dashed(colour::vermilion);
  panel.line(scores, members, correlation);
  panel.points(Style::dots(colour::vermilion, 5), members, correlation);
  panel.line(calls, members, shared);
  panel.points(Style::dots(colour::blue, 6), members, shared);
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
  const auto stability = seldom::stability_by_size(ensemble, run.known);
  const Verdict verdict = grade(stability[0].shared_calls, 0.8, 0.6);
  part.trust.verdict(
      verdict, question,
      fmt::format("Two separate sets of {} members agree on {} of their edges.{}",
                  stability[0].members, percent(stability[0].shared_calls),
                  verdict == Verdict::good
                      ? ""
                      : " --resume with a higher --members would steady the network."));
  part.sections.back().figure(
      "stability", agreement_figure(stability),
      "How alike the networks of two separate sets of members are. Where "
      "the curves level off, more members change little; only more data would.");
}

}  // namespace sigweave::report
