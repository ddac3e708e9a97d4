#include "report/sections/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "data/text.hpp"
#include "data/treatments.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

using data::counted;

/// Only a perturbation, or the order in time, tells a cause from a correlation.
Judgement judge_design(const RunFacts& run) {
  const std::size_t signals = run.data.signals.size();
  const std::size_t count =
      std::ranges::count(data::perturbed_nodes(run.data, run.data.signals), true);
  const std::size_t times = run.data.times().size();
  return {2 * count >= signals     ? Verdict::good
          : count > 0 || times > 3 ? Verdict::fair
                                   : Verdict::poor,
          "Can the experiment show causes?",
          fmt::format(
              "It perturbs {} of {} directly, and has {}. An edge from an unperturbed signal rests "
              "on timing and correlation, and any edge may pass through something unmeasured.",
              count, counted(signals, "signal"), counted(times, "time point")),
          count == 0 ? "no signal was perturbed directly" : "most signals were never perturbed",
          run.plan_experiments("Perturb more of the signals.")};
}

void add_bottom_line(Section& section, const std::vector<Judgement>& trust, std::size_t called) {
  const auto concerns = [&](std::initializer_list<Verdict> verdicts) {
    std::vector<std::string> found;
    for (const Judgement& one : trust) {
      if (std::ranges::contains(verdicts, one.verdict) && !data::index_of(found, one.concern))
        found.push_back(one.concern);
    }
    return with_and(found);
  };
  const std::string grave = concerns({Verdict::poor});
  const std::string mild = concerns({Verdict::fair, Verdict::untested});
  if (called == 0) {
    section.bottom_line(Verdict::poor, fmt::format("This run found no network{}{}.",
                                                   grave.empty() ? "" : ": ", grave));
  } else if (!grave.empty()) {
    section.bottom_line(Verdict::poor, fmt::format("Do not rely on this result yet: {}.", grave));
  } else if (!mild.empty()) {
    section.bottom_line(Verdict::fair, fmt::format("Take the {} found as leads to confirm: {}.",
                                                   counted(called, "edge"), mild));
  } else {
    section.bottom_line(Verdict::good,
                        fmt::format("The result, a network of {}, passes every check below.",
                                    counted(called, "edge")));
  }
}

std::string findings(const RunFacts& run, const data::Network& called, const EdgeTerms& terms) {
  if (called.edges.empty()) return "No edge stands out from noise and from its rivals.";
  std::vector<std::string> signs;
  for (const auto& [sign, word] :
       {std::pair(1, "activating"), {-1, "inhibiting"}, {0, "of mixed sign"}}) {
    const auto count = std::ranges::count(called.edges, sign, &data::Edge::sign);
    const std::string share =
        count > 1 && count == std::ssize(called.edges) ? "all" : std::to_string(count);
    if (count > 0) signs.push_back(share + ' ' + word);
  }
  const bool unaided = !run.has_prior() && std::ranges::none_of(called.edges, &data::Edge::unknown);
  std::string text = fmt::format(
      "{} {}{} ({}). The surest: {}.",
      unaided ? "The data support" : "The data and the prior together support",
      counted(called.edges.size(), "edge"), run.is_given ? " of the given network" : "",
      data::join(signs),
      phrases_of(std::span(called.edges).first(std::min<std::size_t>(called.edges.size(), 5))));
  if (!called.has_beliefs()) return text;
  const double false_share =
      data::expected_false(called.edges) / static_cast<double>(called.edges.size());
  return text + fmt::format(" Expect {} of the called edges to be false, {}.", percent(false_share),
                            terms.caveat);
}

std::string prior_note(const RunFacts& run, const data::Network& called) {
  std::vector<data::Edge> helped;
  std::size_t listed = 0;
  for (const data::Edge& edge : called.edges) {
    listed += run.in_prior(edge) ? 1 : 0;
    if (run.rests_on_prior(edge)) helped.push_back(edge);
  }
  std::string text = fmt::format(
      "A prior of {} was used. It holds {} of the called edges, which the network and its table "
      "mark.",
      counted(run.known.edges.size(), "edge"), listed);
  if (helped.empty()) return text;
  return text +
         fmt::format(" The data alone would not call {}: {}.", helped.size(), phrases_of(helped));
}

}  // namespace

Section summary_section(const RunFacts& run, const MethodPart& method) {
  std::vector<Judgement> trust;
  if (run.partial) {
    trust.push_back({Verdict::poor, "Did the run finish?", "No: this is a partial result.",
                     "the run did not finish",
                     run.extend("Continue it, with --members or --generations if you had asked for "
                                "more than the default:",
                                "")});
  }
  trust.append_range(method.trust);
  trust.push_back(judge_design(run));

  const data::Network called = run.called();
  Section section("Summary");
  add_bottom_line(section, trust, called.edges.size());
  section.paragraph(findings(run, called, method.terms));
  if (!method.finding.empty()) section.paragraph(method.finding);
  if (run.has_prior()) section.paragraph(prior_note(run, called));
  section.heading("How far to trust it");
  section.paragraph(method.introduction);
  for (const Judgement& judgement : trust) section.judgement(judgement);
  return section;
}

}  // namespace sigweave::report
