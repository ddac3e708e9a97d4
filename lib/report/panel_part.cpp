#include "report/panel_part.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/text.hpp"
#include "report/figures/line_map.hpp"
#include "report/sections/drugs.hpp"
#include "report/sections/fit.hpp"
#include "report/sections/members.hpp"
#include "report/sections/network.hpp"
#include "report/seldom_part.hpp"
#include "report/wording.hpp"
#include "seldom/panel.hpp"

namespace sigweave::report {
namespace {

using data::counted;
using evaluate::Profile;

constexpr std::size_t most_panel_rows = 2000;

LineRow row_of(const Profile& edge, double rate) {
  LineRow row{fmt::format("{} → {}", edge.cause, edge.signal)};
  for (std::size_t l = 0; l < edge.lines.size(); ++l) {
    row.values.push_back(edge.lines[l].size);
    row.marked.push_back(edge.q <= rate && edge.line_q[l] <= rate);
  }
  return row;
}

std::vector<std::string> marked_lines(const LineRow& row, std::span<const std::string> lines) {
  std::vector<std::string> names;
  for (std::size_t l = 0; l < lines.size(); ++l) {
    if (row.marked[l]) names.push_back(lines[l]);
  }
  return names;
}

void add_differences(MethodPart& part, const PanelEvidence& evidence, const RunFacts& run) {
  const std::vector<std::string>& lines = run.data.lines;
  LineMap map{.row_title = "edge",
              .positive = "activates",
              .negative = "inhibits",
              .mark = "departs from the median line"};
  Rows rows{{"Source", "Target", "Line", "Size in it (95% of members)", "In the median line", "q"}};
  std::set<std::pair<std::string, std::string>> near;
  for (const data::Edge& edge : run.network.edges) {
    if (run.is_near(edge)) near.emplace(edge.source, edge.target);
  }
  std::vector<std::string> surest;
  for (const Profile& edge : evidence.edges) {
    const LineRow row = row_of(edge, evidence.rate);
    const bool differs = edge.q <= evidence.rate;
    if (differs || near.contains({edge.cause, edge.signal})) map.rows.push_back(row);
    if (!differs) continue;
    part.terms.differing->emplace(edge.cause, edge.signal);
    if (surest.size() < 5)
      surest.push_back(
          fmt::format("{} in {}", row.name, data::listed(marked_lines(row, lines), 3)));
    for (std::size_t l = 0; l < lines.size() && rows.size() <= most_panel_rows; ++l) {
      if (!row.marked[l]) continue;
      const evaluate::Effect& effect = edge.lines[l];
      rows.push_back({edge.cause, edge.signal, lines[l],
                      with_interval(effect.size, effect.lower, effect.upper),
                      number(median(row.values)), fmt::format("{:.2g}", edge.line_q[l])});
    }
  }
  part.finding = fmt::format(
      "That is the network common to {}. At a false discovery rate of {}, {} of {} tested {} "
      "between them{}.",
      counted(lines.size(), "cell line"), percent(evidence.rate),
      surest.empty() ? "none" : std::to_string(part.terms.differing->size()),
      counted(evidence.edges.size(), "edge"),
      part.terms.differing->size() > 1 ? "differ" : "differs",
      surest.empty() ? "" : ": " + data::join(surest, "; "));
  if (map.rows.empty()) return;
  Section& section = part.sections.emplace_back("Differences");
  const std::size_t drawn = map.drawn(lines.size());
  section.figure("edges-by-line", map.picture(lines),
                 "How far each edge's target moves in each line as its source rises. Like edges "
                 "and like lines stand together." +
                     (drawn < map.rows.size()
                          ? fmt::format(" These are the {} of {} edges that differ most surely.",
                                        drawn, map.rows.size())
                          : ""));
  if (rows.size() == 1) return;
  section.paragraph(
      "These lines depart from the others; q is the least false discovery rate at which one would "
      "be called. For every edge in every line:");
  section.command(run.command("compare"));
  section.table(rows);
}

Judgement judge_lines(std::span<const seldom::Fits> fits, const seldom::Fits& pooled,
                      const RunFacts& run) {
  Judgement judgement = judge_fit(pooled, run);
  std::vector<std::string> poor;
  for (std::size_t l = 0; l < fits.size(); ++l) {
    if (grade_fit(fits[l]) == Verdict::poor) poor.push_back(run.data.lines[l]);
  }
  judgement.answer += fmt::format(
      " That is the median line; {}.",
      poor.empty() ? "none is fitted poorly" : "the fit is poor in " + data::listed(poor, 8));
  if (judgement.verdict == Verdict::good && !poor.empty()) {
    judgement.verdict = Verdict::fair;
    judgement.concern = "some lines are fitted poorly";
    judgement.next = {"Look at such a line's own report:", run.line_report(poor.front())};
  }
  return judgement;
}

std::string error_ratio(const seldom::SelfCheck& check) {
  return check.readings > 0 ? percent(check.rmse / check.best_baseline_rmse()) : "n/a";
}

void add_lines(MethodPart& part, std::span<const seldom::Ensemble> lines, const RunFacts& run) {
  const std::vector<std::string>& names = run.data.lines;
  std::vector<seldom::Fits> fits;
  LineMap map{.row_title = "signal", .full = 100, .positive = "variance explained (%)"};
  for (const std::string& signal : run.data.signals) map.rows.push_back({signal});
  Rows rows{{"Line", "Fit", "Explained", "By the network alone", "Error on left-out experiments",
             "On left-out drugs", "Experiments", "Outliers"}};
  for (const seldom::Ensemble& line : lines) {
    const seldom::Fits& fit = fits.emplace_back(measure_fits(line));
    for (std::size_t s = 0; s < map.rows.size(); ++s)
      map.rows[s].values.push_back(100 * fit.mechanism.explained[s]);
    const seldom::Blend blend = line.blend.value_or(seldom::Blend());
    rows.push_back({line.data.cell_line, word_for(grade_fit(fit)),
                    percent(median(fit.prediction.explained)),
                    percent(median(fit.mechanism.explained)), error_ratio(blend.on_experiments),
                    error_ratio(blend.on_drugs), std::to_string(line.data.experiments.size()),
                    std::to_string(line.frame.outliers.size())});
  }
  const seldom::Fits by_line = seldom::median_fits(fits);
  part.trust.insert(part.trust.begin(), judge_lines(fits, by_line, run));
  Section& section = part.sections.emplace_back("Lines");
  section.figure("fit", fit_picture(by_line, names, highest_first(by_line.mechanism.explained)),
                 "How much of a typical signal the model explains in each line.");
  section.paragraph(
      "Errors are shares of the best simple baseline's. A line's own report has its time courses "
      "and outliers:");
  section.command(run.line_report(names.front()));
  section.table(rows);
  const std::size_t drawn = map.drawn(names.size());
  section.figure("fit-by-signal", map.picture(names),
                 "How much of each signal the network alone explains in each line." +
                     (drawn < map.rows.size() ? fmt::format(" The first {} signals.", drawn) : ""));
}

}  // namespace

MethodPart panel_part(const seldom::Ensemble& panel, const RunFacts& run,
                      const PanelEvidence& evidence) {
  MethodPart part = seldom_outline(panel, run);
  part.terms.differing.emplace();
  add_differences(part, evidence, run);
  part.sections.push_back(drugs_section(evidence.lines, evidence.readouts, run));
  add_lines(part, evidence.lines, run);
  part.sections.push_back(neighbours_section(run, part.terms));
  add_members(part, panel, run);
  std::vector<seldom::Blend> blends;
  for (const seldom::Ensemble& line : evidence.lines) {
    if (line.blend)
      blends.push_back(
          {.on_experiments = line.blend->on_experiments, .on_drugs = line.blend->on_drugs});
  }
  add_validation(part,
                 {pooled_check(blends, &seldom::Blend::on_experiments),
                  pooled_check(blends, &seldom::Blend::on_drugs), evidence.validation},
                 panel, run);
  return part;
}

}  // namespace sigweave::report
