#include "report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "data/proteins.hpp"
#include "data/text.hpp"
#include "report/sections/network.hpp"
#include "report/sections/summary.hpp"
#include "report/sections/truth.hpp"

namespace sigweave::report {
namespace {

Section run_section(const RunFacts& run) {
  Section section("Data and settings");
  std::vector<std::string> stimuli, times;
  for (const double time : run.data.times()) times.push_back(fmt::format("{:g}", time));
  Rows treatments{{"Perturbation", "What it does"}};
  for (const data::Treatment& treatment : run.data.treatments) {
    if (treatment.is_stimulus()) {
      stimuli.push_back(treatment.name);
    } else {
      const bool is_aimed = !treatment.targets.empty() || !treatment.inhibiting_sites.empty();
      treatments.push_back({treatment.name, is_aimed ? data::action_of(treatment) : "not known"});
    }
  }
  section.paragraph(
      fmt::format("Stimuli: {}. Times: {}.", data::listed(stimuli, 50), data::listed(times, 50)));
  section.table(treatments);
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

std::string format_report(const RunFacts& run, MethodPart method) {
  if (run.truth) method.trust.push_back(judge_truth(run));
  std::vector<Section> sections;
  sections.push_back(summary_section(run, method));
  sections.push_back(network_section(run, method.terms));
  if (run.truth) sections.push_back(truth_section(run));
  std::ranges::move(method.sections, std::back_inserter(sections));
  sections.push_back(run_section(run));
  const data::Dataset& data = run.data;
  const std::string name =
      data.is_panel() ? data::counted(data.lines.size(), "cell line") : data.cell_line;
  return format_page(
      name.empty() ? "Signalling network" : "Signalling network: " + name,
      fmt::format("{} · {} in {} · {}", method.description,
                  data::counted(data.signals.size(), "signal"),
                  data::counted(data.experiments.size(), "experiment"),
                  run.path.filename().string() + (run.is_line ? ", one line of a panel" : "")),
      std::move(sections));
}

}  // namespace sigweave::report
