#include "report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/statistics.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"
#include "report/network_figures.hpp"

namespace sigweave::report {
namespace {

using data::counted;
using Rows = std::vector<std::vector<std::string>>;

std::vector<std::string> stimuli_of(const data::Dataset& data) {
  std::vector<std::string> names;
  for (const data::Treatment& treatment : data.treatments) {
    if (treatment.is_stimulus()) names.push_back(treatment.name);
  }
  return names;
}

const char* verb_of(const data::Edge& edge) {
  return edge.sign > 0 ? "activates" : edge.sign < 0 ? "inhibits" : "regulates";
}

std::string findings(const data::Network& called) {
  if (called.edges.empty()) {
    return "The data support no edge: none stands out from noise and from its rivals.";
  }
  std::vector<std::string> surest;
  for (const data::Edge& edge : called.edges) {
    if (surest.size() == 5) break;
    surest.push_back(fmt::format("{} {} {}", edge.source, verb_of(edge),
                                 edge.source == edge.target ? "itself" : edge.target));
  }
  std::vector<std::string> signs;
  for (const auto& [sign, word] :
       {std::pair(1, "activating"), {-1, "inhibiting"}, {0, "of mixed sign"}}) {
    const auto count = std::ranges::count(called.edges, sign, &data::Edge::sign);
    if (count > 0) signs.push_back(fmt::format("{} {}", count, word));
  }
  const double false_share =
      data::expected_false(called.edges) / static_cast<double>(called.edges.size());
  return fmt::format(
      "The data support {} ({}). The surest: {}.{}", counted(called.edges.size(), "edge"),
      data::join(signs), data::join(surest, "; "),
      called.has_beliefs() ? fmt::format(" Expect {} of them to be false, and more where cells are "
                                         "unlike the simulations that set the probabilities.",
                                         percent(false_share))
                           : "");
}

/// Only a perturbation, or the order in time, tells a cause from a correlation.
void judge_design(Section& trust, const data::Dataset& data) {
  std::vector<bool> perturbed(data.signals.size());
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    for (const std::string& target : data.treatments[t].targets) {
      const auto signal = data::index_of(data.signals, target);
      if (signal && data.highest_dose(t) > 0) perturbed[*signal] = true;
    }
  }
  const std::size_t count = std::ranges::count(perturbed, true);
  const std::size_t times = data.times().size();
  const Verdict verdict = 2 * count >= perturbed.size() ? Verdict::good
                          : count > 0 || times > 3      ? Verdict::fair
                                                        : Verdict::poor;
  trust.verdict(
      verdict, "Can the experiment show causes?",
      fmt::format(
          "It perturbs {} of {} directly, and has {}. An edge from an unperturbed signal rests "
          "on timing and correlation, and any edge may pass through something unmeasured.",
          count, counted(perturbed.size(), "signal"), counted(times, "time point")));
}

void judge_truth(Section& trust, const evaluate::Ranking& truth,
                 const evaluate::CurvePoint& called) {
  trust.verdict(
      grade(truth.auroc, 0.75, 0.6), "Does it find the known network?",
      fmt::format("AUROC {:.2f} (chance: 0.50) and AUPR {:.2f} (chance: {:.2f}) over {}. The "
                  "called edges include {} of them, and {} of the called edges are known.",
                  truth.auroc, truth.aupr, truth.chance_aupr(),
                  counted(truth.positives, "known edge"), percent(called.recall),
                  percent(called.precision)));
}

Section opening(const RunFacts& run, const MethodPart& method) {
  Section section("Summary");
  section.paragraph(findings(run.called()));
  section.heading("How far to trust it");
  if (run.partial) {
    section.verdict(Verdict::poor, "Did the run finish?",
                    "No: this is a partial result. --resume continues it.");
  }
  section.append(method.trust);
  if (run.truth) judge_truth(section, *run.truth, run.calls);
  judge_design(section, run.data);
  return section;
}

Section edge_table(const data::Network& network, const MethodPart& method) {
  constexpr std::size_t most = 2000;
  Rows rows{{"Source", "Effect", "Target", "Score", method.frequency_name}};
  if (network.has_beliefs()) {
    rows[0].insert(rows[0].end(),
                   {"Probability", "From the data alone", "Size (95% of members)", "In the prior"});
  }
  for (const data::Edge& edge : network.edges) {
    if (rows.size() > most) break;
    rows.push_back({edge.source, edge.unknown ? "unknown" : verb_of(edge), edge.target,
                    fmt::format("{:.3f}", edge.score), percent(edge.frequency)});
    if (const auto& belief = edge.belief) {
      rows.back().insert(rows.back().end(),
                         {percent(belief->probability), percent(belief->evidence),
                          fmt::format("{:.2g} ({:.2g} to {:.2g})", belief->effect,
                                      belief->effect_lower, belief->effect_upper),
                          belief->in_prior ? "yes" : "no"});
    }
  }
  Section section;
  section.table(rows);
  if (network.edges.size() > most) section.paragraph("sigweave network lists the rest.");
  return section;
}

void add_heat_maps(Section& section, const RunFacts& run) {
  constexpr std::size_t readable = 66;
  const std::string key = fmt::format(
      "The row regulates the column; a darker cell is a higher {0}, and a minus marks a called "
      "inhibition. Point at a cell for its {0}.",
      run.network.has_beliefs() ? "probability" : "score");
  const std::string whole = heat_map(run.network, run.threshold);
  if (run.network.nodes.size() <= readable) {
    section.figure("edges", whole, "Every edge, called or not. " + key);
    return;
  }
  section.figure("surest-edges", heat_map(core_of(run.network, readable), run.threshold),
                 "Every edge among the nodes of the surest ones. " + key);
  Section all;
  all.figure(
      "edges", whole,
      run.network.edges.size() > most_heat_cells
          ? fmt::format("The {} surest edges. Click the picture to enlarge it.", most_heat_cells)
          : "Click the picture to enlarge it.");
  section.folded(fmt::format("The heat map of all {} nodes", run.network.nodes.size()), all);
}

Section network_section(const RunFacts& run, const MethodPart& method) {
  Section section("Network");
  const data::Network called = run.called();
  section.paragraph(fmt::format(
      "{} Those that reach {}{:g} are called, that is, taken as supported.", method.score_meaning,
      run.network.has_beliefs() ? "a probability of " : "", run.threshold));
  if (!called.edges.empty()) add_network_picture(section, "network", called, run.data);
  if (!run.network.edges.empty()) add_heat_maps(section, run);
  if (!called.edges.empty())
    section.folded("The called edges as a table", edge_table(called, method));
  return section;
}

Section truth_section(const RunFacts& run) {
  Section section("Known network");
  if (!run.truth) return section;
  section.figure(
      "roc-and-pr", ranking_curves(*run.truth, run.calls),
      "How the ranked edges recover the known ones. The dot stands for the called edges, "
      "and the dashed line is chance.");
  return section;
}

Section run_section(const RunFacts& run) {
  Section section("Data and settings");
  std::vector<std::string> times;
  for (const double time : run.data.times()) times.push_back(fmt::format("{:g}", time));
  Rows treatments{{"Perturbation", "Acts on"}};
  for (const data::Treatment& treatment : run.data.treatments) {
    if (treatment.is_stimulus()) continue;
    treatments.push_back(
        {treatment.name, treatment.targets.empty() ? "not known" : data::join(treatment.targets)});
  }
  section.paragraph(fmt::format("Stimuli: {}. Times: {}.", data::listed(stimuli_of(run.data), 50),
                                data::listed(times, 50)));
  if (treatments.size() > 1) section.table(treatments);
  Rows settings{{"Setting", "Value"}};
  for (const auto& [name, value] : run.settings) {
    if (!value.empty()) settings.push_back({name, shortened(value, 200)});
  }
  Section details;
  details.table(settings);
  section.folded("Settings and versions", details);
  return section;
}

}  // namespace

data::Network RunFacts::called() const {
  const auto end = std::ranges::partition_point(
      network.edges, [&](const data::Edge& edge) { return edge.sureness() >= threshold; });
  return {network.nodes, {network.edges.begin(), end}};
}

Verdict grade(double measure, double good, double fair) {
  if (is_missing(measure)) return Verdict::untested;
  return measure >= good ? Verdict::good : measure >= fair ? Verdict::fair : Verdict::poor;
}

std::string percent(double share) {
  return std::isfinite(share) ? fmt::format("{}%", std::lround(100 * share)) : "n/a";
}

std::string format_report(const RunFacts& run, MethodPart method) {
  std::vector<Section> sections;
  sections.push_back(opening(run, method));
  sections.push_back(network_section(run, method));
  sections.push_back(truth_section(run));
  std::ranges::move(method.sections, std::back_inserter(sections));
  sections.push_back(run_section(run));
  const data::Dataset& data = run.data;
  return format_page(
      data.cell_line.empty() ? "Signalling network" : "Signalling network: " + data.cell_line,
      fmt::format("{} · {} in {} · {}", method.description, counted(data.signals.size(), "signal"),
                  counted(data.experiments.size(), "experiment"), run.name),
      std::move(sections));
}

}  // namespace sigweave::report
