#include "report/sections/validation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/draw/charts.hpp"
#include "report/sections/members.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

/// `what` completes "Does it predict", and `kind` says the same in short.
Judgement judge_error(const std::string& what, const std::string& kind, double ratio,
                      const std::string& details, const RunFacts& run) {
  const Verdict verdict = grade(1 - ratio, 0.2, 0);
  return {
      verdict, fmt::format("Does it predict {}?", what),
      fmt::format("Its error is {} of that of the best simple baseline{}", percent(ratio), details),
      verdict == Verdict::poor ? fmt::format("a simple baseline predicts {} better", kind)
      : verdict == Verdict::fair
          ? fmt::format("it predicts {} little better than a simple baseline", kind)
          : "its predictions are untested",
      run.plan_experiments(
          "Confirm a prediction before you act on it; more varied data would help.")};
}

Judgement judge_held_out(const HeldOut& held_out, const RunFacts& run) {
  const evaluate::PredictionScore& score = held_out.score;
  return judge_error(
      held_out.name, "new data", score.rmse / score.best_baseline_rmse(),
      fmt::format(", and its 95% band holds {} of the measurements.", percent(score.band.coverage)),
      run);
}

Judgement judge_self_check(const std::string& what, const seldom::SelfCheck& check,
                           const RunFacts& run) {
  const double best = check.best_baseline_rmse();
  return judge_error(what + " that it was not trained on", "new " + what, check.rmse / best,
                     fmt::format(", {}. The network alone has {}.", check.best_baseline(),
                                 percent(check.mechanism_rmse / best)),
                     run);
}

Judgement untested(const seldom::Ensemble& ensemble, const RunFacts& run) {
  const bool could_check = !ensemble.frame.bags.empty();
  return {Verdict::untested, "Does it predict new experiments?", "A good fit does not show that.",
          "its predictions are untested",
          could_check
              ? more_members(ensemble, run,
                             "Enough members check themselves on experiments that they leave out.")
              : run.plan_experiments("Give this report the table of sigweave validate as "
                                     "--validation, or new measurements as --test.")};
}

Picture error_picture(std::span<const HeldOut> checks, const std::string& label) {
  RowChart chart{.series = {{"control", Style::dots(colour::orange, 11)},
                            {"plain mean", Style::dots("#AAAAAA", 9)},
                            {"effects add up", Style::dots(colour::vermilion, 8)},
                            {"model", Style::dots(colour::blue, 7)}},
                 .guides = {0}};
  for (const auto& [name, score] : checks) {
    chart.rows.push_back(name);
    chart.series[0].values.push_back(score.control_rmse);
    chart.series[1].values.push_back(score.plain_mean_rmse);
    chart.series[2].values.push_back(score.additive_rmse);
    chart.series[3].values.push_back(score.rmse);
  }
  return row_picture(chart, label);
}

void add_self_checks(MethodPart& part, Section& section, const Validation& validation,
                     const seldom::Ensemble& ensemble, const RunFacts& run) {
  std::vector<HeldOut> checks;
  Rows rows{{"Left out", "Readings", "Model", "Network alone", "Effects add up", "Plain mean",
             "Control"}};
  for (const auto& [what, check] :
       {std::pair("experiments", validation.on_experiments), {"drugs", validation.on_drugs}}) {
    if (check.readings == 0) continue;
    part.trust.push_back(judge_self_check(what, check, run));
    checks.push_back({what,
                      {.rmse = check.rmse,
                       .plain_mean_rmse = check.plain_mean_rmse,
                       .control_rmse = check.control_rmse,
                       .additive_rmse = check.additive_rmse}});
    rows.push_back({what, std::to_string(check.readings), number(check.rmse),
                    number(check.mechanism_rmse), number(check.additive_rmse),
                    number(check.plain_mean_rmse), number(check.control_rmse)});
  }
  if (checks.empty()) return;
  section.heading("The run's own check");
  section.figure("own-check",
                 error_picture(checks, ensemble.frame.scale == seldom::ScaleChoice::log
                                           ? "RMSE, in log2"
                                           : "RMSE, in the data's units"),
                 "Each member leaves out some experiments, or a drug, and predicts them. Further "
                 "left is better.");
  section.table(rows);
}

}  // namespace

void add_validation(MethodPart& part, const Validation& validation,
                    const seldom::Ensemble& ensemble, const RunFacts& run) {
  constexpr std::size_t most_rounds = 200;
  const std::size_t verdicts = part.trust.size();
  Section section("Validation");
  section.paragraph(
      "The model against three simple baselines, on data that it did not see. The control takes "
      "drugs to do nothing, the plain mean averages the other experiments, and the third adds up "
      "the treatments' single effects.");
  add_self_checks(part, section, validation, ensemble, run);
  if (const auto rounds = validation.rounds; !rounds.empty()) {
    part.trust.push_back(judge_held_out(rounds.back(), run));
    section.heading("From sigweave validate");
    section.figure("validation",
                   error_picture(rounds.first(std::min(rounds.size() - 1, most_rounds)),
                                 "RMSE on what was left out"),
                   "Each row was left out of the training and then predicted.");
  }
  if (validation.test) {
    part.trust.push_back(judge_held_out(*validation.test, run));
    section.heading("On the test data");
    section.figure("test-error", error_picture({&*validation.test, 1}, "RMSE"),
                   "The error over all new measurements.");
  }
  if (part.trust.size() == verdicts) return part.trust.push_back(untested(ensemble, run));
  part.sections.push_back(std::move(section));
}

}  // namespace sigweave::report
