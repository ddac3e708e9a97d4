#include <algorithm>
#include <set>

#include "base/statistics.hpp"
#include "data/design.hpp"
#include "data/midas.hpp"
#include "data/portable_names.hpp"
#include "data/table.hpp"

namespace sigweave::data {
namespace {

/// The design's rows, with `values` for `signals` after each.
std::string format_rows(const Design& design, std::span<const std::string> signals,
                        const Matrix& values, char separator) {
  TableWriter out(separator);
  out.cells(design.text.header);
  if (design.text.header.empty()) {
    out.cell(design.lines.empty()
                 ? fmt::format("TR:{}:CellLine", portable_cell_line(design.cell_line))
                 : line_heading);
    for (const Treatment& treatment : design.treatments) out.cell(heading_of(treatment));
    out.cell("DA:ALL");
  }
  for (const std::string& signal : signals) out.cell("DV:" + signal);
  out.end_row();
  if (design.text.header.empty()) {
    for (std::size_t r = 0; r < design.rows.size(); ++r) {
      const DesignRow& row = design.rows[r];
      out.cell(design.lines.empty() ? "1" : design.lines[row.line])
          .cells(row.doses)
          .cell(row.time)
          .cells(values.row(r))
          .end_row();
    }
  }
  const std::vector<double> none(signals.size(), missing);
  for (const DesignText::Line& line : design.text.lines) {
    out.cells(line.cells).cells(line.row ? values.row(*line.row) : std::span(none)).end_row();
  }
  return std::move(out).text();
}

/// The doses under which an experiment's time-zero samples were taken.
std::vector<double> baseline_doses(const Dataset& dataset, const Experiment& experiment) {
  std::vector<double> doses = experiment.doses;
  if (experiment.time_zero == TimeZero::own) return doses;
  for (std::size_t t = 0; t < doses.size(); ++t) {
    const bool stimulus = dataset.treatments[t].is_stimulus();
    if (stimulus || experiment.time_zero == TimeZero::common) doses[t] = 0;
  }
  return doses;
}

}  // namespace

std::string format_prediction(const Design& design, const Matrix& values, char separator) {
  return format_rows(design, design.signals, values, separator);
}

std::string format_design(const Design& design, char separator) {
  return format_rows(design, {}, Matrix(design.rows.size(), 0), separator);
}

std::string format_midas(const Dataset& dataset, char separator) {
  Design design{dataset.cell_line, dataset.treatments, dataset.signals};
  design.lines = dataset.lines;
  std::set<std::pair<std::size_t, std::vector<double>>> baselines;
  for (const Experiment& experiment : dataset.experiments) {
    const std::vector<double> baseline = baseline_doses(dataset, experiment);
    const bool first = experiment.time_zero != TimeZero::absent &&
                       baselines.emplace(experiment.line, baseline).second;
    for (const Sample& sample : experiment.samples) {
      if (sample.time == 0 && !first) continue;
      design.rows.push_back({sample.time == 0 ? baseline : experiment.doses, sample.time,
                             sample.values, experiment.line});
    }
  }
  Matrix values(design.rows.size(), design.signals.size());
  for (std::size_t r = 0; r < design.rows.size(); ++r) {
    std::ranges::copy(design.rows[r].values, values.row(r).begin());
  }
  return format_prediction(design, values, separator);
}

}  // namespace sigweave::data
