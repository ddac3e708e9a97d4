#include "workflows/readings.hpp"

#include <functional>
#include <optional>
#include <set>
#include <tuple>

#include "base/statistics.hpp"
#include "data/table.hpp"
#include "seldom/panel.hpp"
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
  std::set<std::tuple<std::size_t, std::size_t, std::size_t>> outliers;
  for (const auto [experiment, sample, signal] : outliers_of(frame))
    outliers.emplace(experiment, sample, signal);
  return {{"scale", "outlier"},
          [scales = frame.scales, outliers](data::TableWriter& table, const data::Place& place,
                                            double) {
            table.cell(scales[place.signal].log ? "log" : "linear")
                .cell(outliers.count({place.experiment, place.sample, place.signal}));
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
  data::Dataset data;
  Remarks remarks;
  std::optional<std::size_t> line;
  if (is_run(options.data.path)) {
    // The remarks count places in the whole data, whatever line was asked for.
    const store::Result result = store::open_result(options.data.path);
    data = result.header.identity.data;
    remarks = remarks_of(result);
    if (const std::string& name = options.data.options.cell_line; !name.empty())
      line = seldom::line_named(data, name);
  } else {
    data = look_at_data(options.data).dataset;
  }
  data::TableWriter table(table_separator(options.out.path));
  table.cells(data::names_of(data.treatments)).cell("time").cell("signal").cell("value");
  table.cells(remarks.headings).row("condition", "stimuli", "drugs", "cell_line");
  add_rows(table, data, line, remarks);
  options.out.write(table.text());
}

}  // namespace sigweave::workflows
