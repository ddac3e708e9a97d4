#include <algorithm>
#include <numbers>

#include "base/statistics.hpp"
#include "data/table.hpp"
#include "data/treatments.hpp"
#include "exports/formats.hpp"

namespace sigweave::exports {
namespace {

using data::TableWriter;

std::string condition_id(std::size_t experiment) { return fmt::format("c{}", experiment + 1); }

std::string observable_id(const MemberModel& member, std::size_t signal) {
  return "obs_" + member.observable(signal);
}

std::string conditions(const MemberModel& member) {
  const data::Dataset& data = member.ensemble.data;
  TableWriter table('\t');
  table.cell("conditionId").cell("conditionName");
  for (std::size_t t = 0; t < data.treatments.size(); ++t) table.cell(member.dose(t));
  for (std::size_t i = 0; i < member.starts.columns(); ++i) table.cell(member.level(i));
  table.end_row();
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    const std::vector<double>& doses = data.experiments[e].doses;
    table.cell(condition_id(e)).cell(data::condition_name(data.treatments, doses, data));
    table.cells(doses).cells(member.starts.row(e)).end_row();
  }
  return std::move(table).text();
}

std::string observables(const MemberModel& member) {
  const seldom::Frame& frame = member.ensemble.frame;
  TableWriter table('\t');
  table.row("observableId", "observableName", "observableFormula", "observableTransformation",
            "noiseFormula", "noiseDistribution");
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    const seldom::Scale& scale = frame.scales[s];
    if (is_missing(scale.origin)) continue;
    // The model's scale is log2, and PEtab's the natural logarithm.
    const double sigma = frame.noise[s] * scale.span * (scale.log ? std::numbers::ln2 : 1);
    table.cell(observable_id(member, s)).cell(frame.states[s]).cell(member.observable(s));
    if (scale.background > 0) {
      // Zero has no logarithm, but the noise can still grow with the level above the background.
      table.row("lin", fmt::format("{} * ({} + {})", sigma, member.observable(s), scale.background),
                "normal");
    } else {
      table.row(scale.log ? "log" : "lin", sigma, "normal");
    }
  }
  return std::move(table).text();
}

std::string measurements(const MemberModel& member) {
  const data::Dataset data = sound_readings(member.ensemble.data, member.ensemble.frame);
  TableWriter table('\t');
  table.row("observableId", "simulationConditionId", "measurement", "time");
  std::vector<std::string> observable_ids(data.signals.size());
  for (std::size_t s = 0; s < data.signals.size(); ++s)
    observable_ids[s] = observable_id(member, s);
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    const std::string condition = condition_id(e);
    for (const data::Sample& sample : data.experiments[e].samples) {
      for (std::size_t s = 0; s < sample.values.size(); ++s) {
        const double value = sample.values[s];
        const seldom::Scale& scale = member.ensemble.frame.scales[s];
        if (is_missing(value)) continue;
        table.row(observable_ids[s], condition, scale.log ? std::max(value, scale.floor) : value,
                  sample.time);
      }
    }
  }
  return std::move(table).text();
}

std::string parameters(const MemberModel& member) {
  TableWriter table('\t');
  table.row("parameterId", "parameterScale", "lowerBound", "upperBound", "nominalValue",
            "estimate");
  for (const Constant& c : member.constants()) {
    table.row(c.id, c.log_scale ? "log10" : "lin", c.lower, c.upper, c.value, 1);
  }
  return std::move(table).text();
}

constexpr const char* problem = R"(format_version: 1
parameter_file: parameters.tsv
problems:
  - sbml_files: [model.xml]
    condition_files: [conditions.tsv]
    observable_files: [observables.tsv]
    measurement_files: [measurements.tsv]
)";

}  // namespace

std::map<std::string, std::string> format_petab(const MemberModel& member) {
  std::map<std::string, std::string> files{{"problem.yaml", problem}};
  files["model.xml"] = format_sbml(member);
  files["conditions.tsv"] = conditions(member);
  files["observables.tsv"] = observables(member);
  files["measurements.tsv"] = measurements(member);
  files["parameters.tsv"] = parameters(member);
  return files;
}

}  // namespace sigweave::exports
