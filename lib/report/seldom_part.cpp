#include "report/seldom_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "report/figures/dose_responses.hpp"
#include "report/figures/proteins.hpp"
#include "report/figures/time_courses.hpp"
#include "report/sections/drugs.hpp"
#include "report/sections/fit.hpp"
#include "report/sections/given.hpp"
#include "report/sections/members.hpp"
#include "report/sections/network.hpp"
#include "report/wording.hpp"

namespace sigweave::report {
namespace {

constexpr std::size_t most_dose_curves = 24;

/// The training curves come from the first members: 100, or fewer where those would take many
/// seconds.
seldom::Ensemble first_members(const seldom::Ensemble& ensemble) {
  constexpr std::size_t most_trajectories = 100'000;
  const std::size_t each = ensemble.frame.states.size() * ensemble.data.experiments.size();
  const std::size_t count =
      std::min(ensemble.members.size(), std::clamp<std::size_t>(most_trajectories / each, 10, 100));
  seldom::Ensemble first = ensemble.without_members();
  first.members.assign(ensemble.members.begin(), ensemble.members.begin() + count);
  return first;
}

/// Builds the sections that show one signal at a time.
class SignalMenus {
 public:
  SignalMenus(const seldom::Ensemble& ensemble, const RunFacts& run, const SeldomEvidence& evidence)
      : ensemble_(ensemble), run_(run), chosen_(evidence.signals) {
    constexpr std::size_t most_bytes = 11'000'000;
    bytes_a_section_ = most_bytes / (1 + (evidence.test ? 1 : 0) + (evidence.predictions ? 1 : 0));
  }

  Section signals(const seldom::Fits& fits, const EdgeTerms& terms) const {
    const seldom::Ensemble first = first_members(ensemble_);
    const TimeCourses courses(first, seldom::plan_of(first.data),
                              Measured{first.data, first.frame.outliers}, run_.units);
    const seldom::DoseCurves doses = seldom::dose_curves(first, most_dose_curves);
    const std::string caption =
        fmt::format("The model, from {}, against the training data. {}",
                    data::counted(first.members.size(), "member"), courses.note());
    Section section("Signals");
    add_menu(
        section, "Signal, best explained first", fits.prediction.explained,
        [&](Section& pane, std::size_t s) {
          pane.paragraph(describe_fit(fits, s) + courses.responses(s));
          add_neighbours(pane, pane.title(), run_, terms);
        },
        [&](Section& pane, std::size_t s) {
          pane.figure("fit-" + pane.title(), courses.picture(s, fmt::format("fit{}", s)), caption);
          if (doses.curves.empty()) return;
          pane.figure("doses-" + pane.title(), dose_responses(first, doses, s, run_.units),
                      "Each treatment at the time when it moves this signal most. Readings without "
                      "a dose stand on the left edge.");
        });
    return section;
  }

  Section predictions(const std::string& title, const std::string& name, const seldom::Plan& plan,
                      std::optional<Measured> measured) const {
    const TimeCourses courses(ensemble_, plan, std::move(measured), run_.units);
    const std::string caption =
        fmt::format("What predict gives, from {}. {}",
                    data::counted(ensemble_.members.size(), "member"), courses.note());
    Section section(title);
    add_menu(
        section, "Signal, most changed first", courses.response_sizes(),
        [&](Section& pane, std::size_t s) { pane.paragraph(courses.responses(s)); },
        [&](Section& pane, std::size_t s) {
          pane.figure(name + '-' + pane.title(), courses.picture(s, fmt::format("{}{}", name, s)),
                      caption);
        });
    return section;
  }

 private:
  using Fill = std::function<void(Section& pane, std::size_t signal)>;

  void add_menu(Section& section, std::string_view label, const Numbers& interest,
                const Fill& add_text, const Fill& add_figures) const {
    std::vector<Section> panes;
    std::size_t bytes = 0;
    for (const std::size_t s :
         chosen_.empty() ? by_protein(highest_first(interest), ensemble_.data) : chosen_) {
      Section& pane = panes.emplace_back(ensemble_.data.signals[s]);
      add_text(pane, s);
      if (bytes < bytes_a_section_) {
        add_figures(pane, s);
      } else {
        pane.paragraph("Not drawn, to keep this file small; a report with --signal draws it.");
      }
      bytes += pane.html().size();
    }
    section.chooser(label, panes);
  }

  const seldom::Ensemble& ensemble_;
  const RunFacts& run_;
  const std::vector<std::size_t>& chosen_;
  std::size_t bytes_a_section_ = 0;
};

}  // namespace

MethodPart seldom_outline(const seldom::Ensemble& ensemble, const RunFacts& run) {
  const bool paper = ensemble.recipe.steps == seldom::Protocol::paper;
  const std::string members = data::counted(ensemble.members.size(), "member");
  MethodPart part{
      .description = fmt::format("SELDOM{}, {}", paper ? " (the paper's protocol)" : "", members),
      .introduction = fmt::format(
          "A member is one model of the signalling, fitted to the data from a random start of its "
          "own. This run has {}, and what they agree on is the result.",
          members),
      .terms = {
          .meaning = paper ? "An edge's score is the share of members that hold it."
                           : "An edge's probability is the chance that its source regulates "
                             "its target, directly or through something unmeasured.",
          .holders = "members",
          .size_meaning = "how far the target moves as the source rises through its range: in log2 "
                          "if the target is on a log scale",
          .caveat = "and more where cells are unlike the simulations that set the probabilities"}};
  if (run.is_given) add_given_network(part, ensemble, run);
  return part;
}

MethodPart seldom_part(const seldom::Ensemble& ensemble, const RunFacts& run,
                       const SeldomEvidence& evidence) {
  MethodPart part = seldom_outline(ensemble, run);
  const seldom::Fits fits = measure_fits(ensemble);
  const SignalMenus menus(ensemble, run, evidence);
  part.sections.push_back(menus.signals(fits, part.terms));
  part.sections.push_back(drugs_section({&ensemble, 1}, evidence.readouts, run));
  add_fit(part, ensemble, fits, run);
  add_members(part, ensemble, run);
  const seldom::Blend blend = ensemble.blend.value_or(seldom::Blend());
  add_validation(part,
                 {blend.on_experiments, blend.on_drugs, evidence.validation,
                  evidence.test ? std::optional(evidence.test_score) : std::nullopt},
                 ensemble, run);
  if (evidence.test) {
    part.sections.push_back(menus.predictions("Test data", "test", seldom::plan_of(*evidence.test),
                                              Measured{*evidence.test}));
  }
  if (evidence.predictions)
    part.sections.push_back(
        menus.predictions("Predictions", "prediction", *evidence.predictions, {}));
  return part;
}

}  // namespace sigweave::report
