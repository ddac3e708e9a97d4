#include "workflows/readings.hpp"

#include <algorithm>
#include <functional>

#include "base/statistics.hpp"
#include "data/panel.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "store/pbtn.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

/// The columns in which a run says what it made of a reading.
struct Remarks {
  std::vector<std::string> headings;
  std::function<void(data::TableWriter&, const data::Place&, double value)> add = [](auto&&...) {};
};

Remarks remarks_of(const store::Result& result) {
  if (result.header.identity.method == "pbtn") {
    return {{"on"},
            [levels = store::read_posterior(result, store::Samples::skip).thresholds.levels](
                data::TableWriter& table, const data::Place& place, double value) {
              table.cell(value > levels[place.signal] ? 1 : 0);
            }};
  }
  const seldom::Frame frame = store::read_outline(result).frame;
  return {{"scale", "outlier"},
          [frame, outliers = outliers_of(frame)](data::TableWriter& table, const data::Place& place,
                                                 double) {
            table.cell(frame.scales[place.signal].log ? "log" : "linear")
                .cell(std::ranges::count(outliers, place) > 0 ? 1 : 0);
          }};
}

/// The names of the whole condition, of its stimuli alone, and of the rest.
std::vector<std::string> condition_names(const data::Dataset& data,
                                         const std::vector<double>& doses) {
  std::vector<double> stimuli = doses, drugs = doses;
  for (std::size_t t = 0; t < doses.size(); ++t)
    (data.treatments[t].is_stimulus() ? drugs : stimuli)[t] = 0;
  const auto name = [&](const auto& part) { return condition_name(data.treatments, part, data); };
  return {name(doses), name(stimuli), name(drugs)};
}

/// None if all are wanted. A result's data come whole, whatever line was asked for.
std::optional<std::size_t> chosen_line(const DataInput& input, const data::Dataset& data) {
  const std::string& name = input.options.cell_line;
  if (name.empty() || !is_run(input.path)) return std::nullopt;
  const std::vector<std::string> lines = data::lines_of(data);
  if (const auto line = data::find_line(lines, name)) return line;
  throw InputError("{} has no cell line '{}': it has {}", input.path.string(), name,
                   data::listed(lines));
}

void add_rows(data::TableWriter& table, const data::Dataset& data, std::optional<std::size_t> line,
              const Remarks& remarks) {
  for (std::size_t e = 0; e < data.experiments.size(); ++e) {
    const data::Experiment& experiment = data.experiments[e];
    if (line && experiment.line != *line) continue;
    const std::vector<std::string> names = condition_names(data, experiment.doses);
    for (std::size_t i = 0; i < experiment.samples.size(); ++i) {
      const auto& [time, values] = experiment.samples[i];
      for (std::size_t s = 0; s < values.size(); ++s) {
        if (is_missing(values[s])) continue;
        table.cells(experiment.doses).cell(time).cell(data.signals[s]).cell(values[s]);
        remarks.add(table, {e, i, s}, values[s]);
        table.cells(names).row(data.is_panel() ? data.lines[experiment.line] : data.cell_line);
      }
    }
  }
}

}  // namespace

void write_readings(const ReadingsOptions& options) {
  options.out.check();
  const data::Dataset data = look_at_data(options.data).dataset;
  const Remarks remarks =
      is_run(options.data.path) ? remarks_of(store::open_result(options.data.path)) : Remarks();
  data::TableWriter table(table_separator(options.out.path));
  table.cells(data::names_of(data.treatments)).cell("time").cell("signal").cell("value");
  table.cells(remarks.headings).row("condition", "stimuli", "drugs", "cell_line");
  add_rows(table, data, chosen_line(options.data, data), remarks);
  options.out.write(table.text());
}

}  // namespace sigweave::workflows
