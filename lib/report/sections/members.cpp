#include "report/sections/members.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "report/draw/charts.hpp"
#include "report/wording.hpp"
#include "seldom/stability.hpp"

namespace sigweave::report {
namespace {

Picture histograms(const seldom::Ensemble& ensemble) {
  Numbers errors, edges;
  for (const seldom::Member& member : ensemble.members) {
    errors.push_back(member.rmse);
    edges.push_back(static_cast<double>(member.model.edge_count()));
  }
  Picture picture;
  picture.legend(
      {{Style::area(colour::sky), "members"}, {Style::line(colour::ink, 2), "their median"}});
  add_histogram(picture,
                {.x = {.label = "training RMSE, in the data's units"}, .y = {.label = "members"}},
                "", errors, median(errors));
  add_histogram(picture, {.x = {.label = "edges in a member"}, .y = {.label = "members"}}, "",
                edges, median(edges));
  return picture;
}

Picture agreement_picture(std::span<const seldom::Stability> stability) {
  Numbers members, correlation, shared;
  for (const seldom::Stability& size : stability) {
    members.push_back(static_cast<double>(size.members));
    correlation.push_back(size.correlation);
    shared.push_back(size.shared_calls);
  }
  Axis sizes = Axis::around(members, "members in each set, log scale", Axis::Warp::log);
  sizes.ticks.assign(members.rbegin(), members.rend());
  const Style calls = Style::line(colour::blue, 2);
  const Style scores = Style::dashed(colour::vermilion);
  Picture picture;
  picture.legend({{calls, "called edges in common"}, {scores, "correlation of scores"}});
  add_plot(picture, {.x = sizes, .y = {.high = 1.03, .label = "agreement"}}, "", [&](Plot& plot) {
    plot.line(scores, members, correlation);
    plot.points(Style::dots(colour::vermilion, 5), members, correlation);
    plot.line(calls, members, shared);
    plot.points(Style::dots(colour::blue, 6), members, shared);
  });
  return picture;
}

}  // namespace

Step more_members(const seldom::Ensemble& ensemble, const RunFacts& run,
                  const std::string& reason) {
  constexpr std::size_t usual = 100;
  if (ensemble.members.front().index >= ensemble.members.size() && !run.partial)
    return {reason +
            " This is one part of a larger run: join it to the others with sigweave merge."};
  return run.extend(reason + " This adds more to the result:",
                    fmt::format("--members {}", std::max(usual, 4 * ensemble.members.size())));
}

void add_members(MethodPart& part, const seldom::Ensemble& ensemble, const RunFacts& run) {
  const seldom::Member& best =
      *std::ranges::min_element(ensemble.members, {}, &seldom::Member::rmse);
  Section& section = part.sections.emplace_back("Members");
  section.figure(
      "members", histograms(ensemble),
      fmt::format("Each member's error and size. The best is member {}, with an RMSE of {}.",
                  best.index, number(best.rmse)));
  Judgement enough{Verdict::poor, "Are there enough members?", "No: one member is one guess.",
                   "there are too few members for a steady network",
                   more_members(ensemble, run, "More members would steady the network.")};
  if (const auto stability = seldom::stability_by_size(ensemble); !stability.empty()) {
    enough.verdict = grade(stability[0].shared_calls, 0.8, 0.6);
    enough.answer = fmt::format("Two separate sets of {} agree on {} of their edges.",
                                stability[0].members, percent(stability[0].shared_calls));
    section.figure("stability", agreement_picture(stability),
                   "How alike the networks of two separate sets of members are. Where the curves "
                   "level off, more members change little; only more data would.");
  }
  part.trust.push_back(enough);
}

}  // namespace sigweave::report
