#include "report/seldom_part.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "report/charts.hpp"
#include "report/time_courses.hpp"
#include "seldom/fit.hpp"

namespace sigweave::report {
namespace {

/// The training curves come from the first members: 100, or fewer where those would take many
/// seconds.
std::size_t members_to_simulate(const seldom::Ensemble& ensemble) {
  constexpr std::size_t most_trajectories = 100'000;
  const std::size_t each = ensemble.frame.states.size() * ensemble.data.experiments.size();
  return std::min(ensemble.members.size(),
                  std::clamp<std::size_t>(most_trajectories / each, 10, 100));
}

std::string fit_figure(const seldom::Fits& fit, std::span<const std::string> names) {
  const auto count = static_cast<double>(names.size());
  const double step = std::min(34.0, (page_width - 70) / count);
  const bool labelled = step >= 11;
  const double room =
      labelled ? text_width(shortened(std::ranges::max(names, {}, text_width), 26)) : 0;
  const Box box{56, 28, step * count, 150};
  Figure figure(std::max(box.x + box.width + 4, 560.0), box.y + box.height + room + 12);
  Panel panel(figure, box, {.high = count, .ticks = {0}}, {.label = "share of variance"},
              {.x_labels = false});
  const Style ceiling = Style::area(colour::rule);
  const Style alone = Style::dots(colour::orange, 6);
  const Numbers& explained = fit.prediction.explained;
  double x = 0;
  for (const std::size_t s : highest_first(explained)) {
    const double top = panel.pixel_y(std::fmax(explained[s], 0));
    panel.bar(ceiling, x + 0.1, x + 0.9, 0, std::fmax(fit.attainable[s], 0));
    figure.cell({panel.pixel_x(x + 0.1), top, 0.8 * step, box.y + box.height - top}, colour::blue,
                fmt::format("{}: {}", names[s], percent(explained[s])));
    panel.points(alone, Numbers{x + 0.5}, Numbers{std::fmax(fit.mechanism.explained[s], 0)});
    if (labelled) {
      figure.text(panel.pixel_x(x + 0.5), box.y + box.height + 5, shortened(names[s], 26),
                  {TextStyle::Anchor::end, true, 10});
    }
    ++x;
  }
  figure.legend(box.x, 10,
                {{Style::area(colour::blue), "explained"},
                 {alone, "by the mechanism alone"},
                 {ceiling, "not noise, but unexplained"}});
  return figure.svg();
}

/// "Regulated by A (+), B (-). Regulates C (+)."
std::string neighbours(const data::Network& called, const std::string& node) {
  std::vector<std::string> sources, targets;
  for (const data::Edge& edge : called.edges) {
    const char* sign = edge.sign > 0 ? " (+)" : edge.sign < 0 ? " (−)" : " (mixed)";
    if (edge.target == node) sources.push_back(edge.source + sign);
    if (edge.source == node) targets.push_back(edge.target + sign);
  }
  return fmt::format("Regulated by: {}. Regulates: {}.", data::listed(sources),
                     data::listed(targets));
}

/// Builds the sections that need simulations.
class CourseSections {
 public:
  CourseSections(const seldom::Ensemble& ensemble, const RunFacts& run,
                 const SeldomEvidence& evidence)
      : ensemble_(ensemble), called_(run.called()), evidence_(evidence) {
    constexpr std::size_t most_bytes = 11'000'000;
    bytes_a_section_ = most_bytes / (1 + (evidence.test ? 1 : 0) + (evidence.predictions ? 1 : 0));
  }

  void add_fit(MethodPart& part) const {
    const data::Dataset& data = ensemble_.data;
    seldom::Ensemble first = ensemble_.without_members();
    first.members.assign(ensemble_.members.begin(),
                         ensemble_.members.begin() + members_to_simulate(ensemble_));
    const TimeCourses courses(first, seldom::plan_of(data), TimeCourses::Controls::none, &data);
    const seldom::Fits fit = measure_fits(ensemble_);

    const double explained = median(fit.prediction.explained);
    const double alone = median(fit.mechanism.explained);
    const double attainable = median(fit.attainable);
    // Fitting well what is nearly all noise says little, and a smooth surface fits most things.
    const double reachable = std::max(attainable, 0.5);
    constexpr double allowance = 0.2;
    part.trust.verdict(
        grade(std::min(explained / reachable, alone / reachable + allowance), 0.8, 0.5),
        "Does the model fit the data?",
        fmt::format("Its prediction explains {} of a typical signal's variance, and its network "
                    "alone {}; given the "
                    "noise, a perfect model would explain about {}.",
                    percent(explained), percent(alone), percent(attainable)));
    Section& section = part.sections.emplace_back("Fit");
    section.figure("fit", fit_figure(fit, data.signals),
                   "How much of each signal the model explains. Edges into a poorly explained "
                   "signal are the least reliable.");
    add_chooser(section, "fit", courses, "Signal, best explained first", fit.prediction.explained,
                fmt::format("The estimate and bands from {}, against the training data.",
                            data::counted(first.members.size(), "member")));
  }

  void add_predictions(Section& section, std::string_view name, const seldom::Plan& plan,
                       const data::Dataset* measured) const {
    const TimeCourses courses(ensemble_, plan, TimeCourses::Controls::drawn, measured);
    add_chooser(section, name, courses, "Signal, most changed first", courses.inhibitor_effects(),
                fmt::format("The estimate and bands that predict gives, from {}.",
                            data::counted(ensemble_.members.size(), "member")));
  }

 private:
  void add_chooser(Section& section, std::string_view name, const TimeCourses& courses,
                   std::string_view label, const Numbers& interest, std::string caption) const {
    if (courses.trials() > TimeCourses::most_panels) {
      caption += fmt::format(" The first {} of {} experiments.", TimeCourses::most_panels,
                             courses.trials());
    }
    std::vector<Section> panes;
    std::size_t bytes = 0;
    for (const std::size_t s :
         evidence_.signals.empty() ? highest_first(interest) : evidence_.signals) {
      const std::string& signal = ensemble_.data.signals[s];
      Section& pane = panes.emplace_back(signal);
      pane.paragraph(neighbours(called_, signal));
      if (bytes < bytes_a_section_) {
        pane.figure(fmt::format("{}-{}", name, signal), courses.svg(s), caption);
      } else {
        pane.paragraph("Not drawn, to keep this file small; a report with --signal draws it.");
      }
      bytes += pane.html().size();
    }
    section.chooser(label, panes);
  }

  const seldom::Ensemble& ensemble_;
  data::Network called_;
  const SeldomEvidence& evidence_;
  std::size_t bytes_a_section_ = 0;
};

Section members_section(const seldom::Ensemble& ensemble) {
  Numbers errors, edges;
  for (const seldom::Member& member : ensemble.members) {
    errors.push_back(member.rmse);
    edges.push_back(static_cast<double>(member.model.edge_count()));
  }
  Figure figure(860, 215);
  add_histogram(figure, {56, 10, 340, 165}, errors, "training RMSE, in the data's units", "members",
                median(errors));
  add_histogram(figure, {490, 10, 340, 165}, edges, "edges after reduction", "members",
                median(edges));
  const seldom::Member& best =
      *std::ranges::min_element(ensemble.members, {}, &seldom::Member::rmse);
  Section section("Members");
  section.figure("members", figure.svg(),
                 fmt::format("Each member's error and size; the line is the median. The best is "
                             "member {}, with an RMSE of {:.4g}.",
                             best.index, best.rmse));
  return section;
}

void judge_held_out(Section& trust, const HeldOut& held_out) {
  const evaluate::PredictionScore& score = held_out.score;
  const double ratio = score.rmse / score.best_baseline_rmse();
  trust.verdict(grade(1 - ratio, 0.2, 0), fmt::format("Does it predict {}?", held_out.name),
                fmt::format("Its error is {} of that of the best simple baseline, and "
                            "its 95% band holds {} of the measurements.",
                            percent(ratio), percent(score.band.coverage)));
}

void judge_self_check(Section& trust, std::string_view what, const seldom::SelfCheck& check) {
  if (check.readings == 0) return;
  const double best = check.best_baseline_rmse();
  trust.verdict(
      grade(1 - check.rmse / best, 0.2, 0),
      fmt::format("Does it predict {} that it was not trained on?", what),
      fmt::format("{}: its error is {} of that of the best simple baseline, {}. The mechanism "
                  "alone has {}.",
                  check.rmse < best ? "It beats the baselines" : "It does not beat the baselines",
                  percent(check.rmse / best), check.best_baseline(),
                  percent(check.mechanism_rmse / best)));
}

Section validation_section(std::span<const HeldOut> validation) {
  constexpr std::size_t most_rows = 200;
  std::vector<std::string> names;
  std::vector<RowSeries> series{{"control", Style::dots(colour::orange, 11)},
                                {"plain mean", Style::dots("#AAAAAA", 9)},
                                {"effects add up", Style::dots(colour::vermilion, 8)},
                                {"model", Style::dots(colour::blue, 7)}};
  for (const HeldOut& row : validation.first(std::min(validation.size() - 1, most_rows))) {
    names.push_back(row.name);
    series[0].values.push_back(row.score.control_rmse);
    series[1].values.push_back(row.score.plain_mean_rmse);
    series[2].values.push_back(row.score.additive_rmse);
    series[3].values.push_back(row.score.rmse);
  }
  Section section("Validation");
  section.figure(
      "validation", row_chart(names, series, "RMSE on what was left out", {0}),
      "Each row was left out of the training and then predicted. The plain mean averages the "
      "other experiments; the control assumes that inhibitors do nothing. Further left is better.");
  return section;
}

}  // namespace

MethodPart seldom_part(const seldom::Ensemble& ensemble, const RunFacts& run,
                       const SeldomEvidence& evidence) {
  const bool paper = ensemble.recipe.steps == seldom::Protocol::paper;
  MethodPart part{.description = fmt::format("SELDOM{}, {}", paper ? " (the paper's protocol)" : "",
                                             data::counted(ensemble.members.size(), "member")),
                  .score_meaning =
                      paper ? "An edge's score is the share of members that hold it."
                            : "An edge's score is the fit that it buys, averaged over the members.",
                  .frequency_name = "Members that hold it"};
  const CourseSections courses(ensemble, run, evidence);
  courses.add_fit(part);
  part.sections.push_back(members_section(ensemble));
  add_stability(part, ensemble, run);
  if (!evidence.validation.empty()) {
    judge_held_out(part.trust, evidence.validation.back());
    part.sections.push_back(validation_section(evidence.validation));
  }
  if (evidence.test) {
    judge_held_out(part.trust, evidence.test_score);
    courses.add_predictions(part.sections.emplace_back("Test data"), "test",
                            seldom::plan_of(*evidence.test), &*evidence.test);
  }
  const seldom::Blend blend = ensemble.blend.value_or(seldom::Blend());
  judge_self_check(part.trust, "experiments", blend.on_experiments);
  judge_self_check(part.trust, "drugs", blend.on_drugs);
  if (evidence.validation.empty() && !evidence.test &&
      blend.on_experiments.readings + blend.on_drugs.readings == 0) {
    part.trust.verdict(Verdict::untested, "Does it predict new experiments?",
                       "A good fit does not show that. Run sigweave validate, and pass its table "
                       "as --validation to this report.");
  }
  if (evidence.predictions) {
    courses.add_predictions(part.sections.emplace_back("Predictions"), "prediction",
                            *evidence.predictions, nullptr);
  }
  return part;
}

}  // namespace sigweave::report
