#include "data/design.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "base/statistics.hpp"
#include "data/matching.hpp"
#include "data/panel.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// The row's measurements in the training data's order of signals.
class ValueReader {
 public:
  ValueReader(const Sheet& sheet, std::span<const std::string> signals)
      : sheet_(sheet), signals_(signals) {
    for (const Column& column : sheet.columns(Role::value)) {
      const auto s = index_of(signals, column.name);
      if (s || sheet.is_long()) columns_.emplace_back(s.value_or(0), column.index);
    }
  }

  std::vector<double> operator()(const Row& row) const {
    if (columns_.empty()) return {};
    std::vector<double> values(signals_.size(), missing);
    if (sheet_.is_blank_well(row)) return values;
    if (sheet_.is_long()) {
      const auto s = index_of(signals_, row.cells[sheet_.columns(Role::signal_name)[0].index]);
      if (s) values[*s] = sheet_.value(row, columns_[0].second);
      return values;
    }
    for (const auto& [signal, column] : columns_) values[signal] = sheet_.value(row, column);
    return values;
  }

 private:
  const Sheet& sheet_;
  std::span<const std::string> signals_;
  std::vector<std::pair<std::size_t, std::size_t>> columns_;
};

/// The cells that a prediction repeats, with decimal points.
std::vector<std::string> cells_to_repeat(const Sheet& sheet, const Row& row) {
  std::vector<std::string> cells;
  for (const Column& column : sheet.columns()) {
    if (column.role == Role::value || column.role == Role::signal_name) continue;
    std::string& cell = cells.emplace_back(row.cells[column.index]);
    if (column.role != Role::id && is_number(cell)) std::ranges::replace(cell, ',', '.');
  }
  return cells;
}

/// The time of every row, where the design leaves it to the training data.
std::optional<double> implied_time(const Sheet& sheet, const Dataset& training) {
  if (sheet.has_times()) return std::nullopt;
  std::vector<double> times = training.times();
  if (times == std::vector{steady_state_time}) return steady_state_time;
  if (!sheet.columns(Role::time).empty()) return std::nullopt;
  std::erase(times, 0);
  if (times.size() == 1) return times[0];
  throw sheet.table().error(sheet.table().header,
                            "there is no column \"time\" or DA:ALL, which only a run on a single "
                            "time can do without");
}

Design empty_design(const Dataset& training) {
  return {training.cell_line, training.treatments, training.signals};
}

/// Stands for the dose of a bare name, until the name is matched to a treatment.
constexpr double unstated = std::numeric_limits<double>::infinity();

void state_doses(DoseRows& doses, const Dataset& training, MatchedTreatments& matched) {
  for (std::size_t t = 0; t < matched.treatments.size(); ++t) {
    if (std::ranges::none_of(doses, [&](const auto& row) { return row[t] == unstated; })) continue;
    const double dose = implied_dose(training, t);
    for (std::vector<double>& row : doses) {
      if (row[t] == unstated) row[t] = dose;
    }
    if (dose == 1) continue;
    matched.notes.push_back(
        fmt::format("{} is taken at its dose in the data, {}.", matched.treatments[t].name, dose));
  }
}

}  // namespace

Design parse_design(std::string_view bytes, std::string source, const Dataset& training,
                    const TreatmentFacts& facts) {
  const Sheet sheet(
      bytes, std::move(source),
      {.options = facts.sheet, .run = RunNames{names_of(training.treatments), training.signals}});
  const Table& table = sheet.table();
  if (table.rows.size() * (training.signals.size() + training.treatments.size()) > max_cells) {
    throw InputError("{}: the prediction is over the limit of {} cells", table.source, max_cells);
  }
  const std::vector<std::optional<std::size_t>> lines = lines_of_rows(sheet, training);
  const ValueReader values_of(sheet, training.signals);
  const std::optional<double> time = implied_time(sheet, training);
  Design design = empty_design(training);
  design.text.header = cells_to_repeat(sheet, table.header);
  DoseRows doses;
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    const Row& row = table.rows[r];
    design.text.lines.push_back({cells_to_repeat(sheet, row)});
    const std::optional<std::size_t> line = lines[r];
    if (!line) continue;
    design.text.lines.back().row = design.rows.size();
    design.rows.push_back(
        {.time = time ? *time : sheet.time(row), .values = values_of(row), .line = *line});
    if (design.rows.back().time < 0) {
      throw table.error(row, fmt::format("the time {} is negative", design.rows.back().time));
    }
    doses.push_back(sheet.doses(row));
  }
  MatchedTreatments matched =
      match_treatments(sheet.treatments(), doses, training, facts, table.source);
  for (std::size_t r = 0; r < doses.size(); ++r) design.rows[r].doses = std::move(doses[r]);
  design.treatments = std::move(matched.treatments);
  design.notes = sheet.notes();
  design.notes.append_range(matched.notes);
  if (time)
    design.notes.push_back(fmt::format("Every row is taken at the data's time, {}.", *time));
  if (const std::size_t others = table.rows.size() - design.rows.size(); others > 0) {
    design.notes.push_back(fmt::format("No prediction for {} of cell lines other than {}.",
                                       counted(others, "row"), listed(lines_of(training))));
  }
  if (training.is_panel() && sheet.cell_lines().front().empty())
    return in_each_line(std::move(design), training.lines);
  design.lines = training.lines;
  return design;
}

Design read_design(const std::filesystem::path& path, const Dataset& training,
                   const TreatmentFacts& facts) {
  return parse_design(read_file(path), path.string(), training, facts);
}

Design design_of(const Dataset& dataset) {
  Design design = empty_design(dataset);
  for (const Experiment& experiment : dataset.experiments) {
    for (const Sample& sample : experiment.samples) {
      design.rows.push_back({experiment.doses, sample.time, sample.values, experiment.line});
    }
  }
  design.lines = dataset.lines;
  return design;
}

Design design_of(std::span<const std::string> conditions, std::span<const double> times,
                 const Dataset& training, const TreatmentFacts& facts) {
  std::vector<std::string> known = names_of(training.treatments);
  for (const TargetRule& rule : facts.targets) known.push_back(rule.drug);
  for (const std::string& node : facts.nodes(training.signals)) known.push_back(node + 'i');
  std::vector<TreatmentHeading> headings;
  DoseRows doses;
  for (const std::string& condition : conditions) {
    std::vector<double>& row = doses.emplace_back();
    for (const NamedDose& part : parse_condition(condition, known)) {
      const TreatmentHeading heading{part.name};
      const std::size_t h = std::ranges::find(headings, heading) - headings.begin();
      if (h == headings.size()) headings.push_back(heading);
      row.resize(headings.size());
      row[h] = part.is_bare ? unstated : part.dose;
    }
  }
  for (std::vector<double>& row : doses) row.resize(headings.size());
  MatchedTreatments matched = match_treatments(headings, doses, training, facts, "--condition");
  state_doses(doses, training, matched);
  if (conditions.empty()) {
    std::set<std::vector<double>> seen;
    for (const Experiment& experiment : training.experiments) {
      if (seen.insert(experiment.doses).second) doses.push_back(experiment.doses);
    }
  }
  Design design = empty_design(training);
  design.treatments = std::move(matched.treatments);
  design.notes = std::move(matched.notes);
  const std::vector<double> sampled = training.times();
  for (const std::vector<double>& row : doses) {
    for (const double time : times.empty() ? sampled : times) design.rows.push_back({row, time});
  }
  return in_each_line(std::move(design), training.lines);
}

Design in_each_line(Design design, const std::vector<std::string>& lines) {
  if (lines.empty()) return design;
  if (design.rows.size() * lines.size() * (design.signals.size() + design.treatments.size()) >
      max_cells) {
    throw InputError(
        "a prediction in every line is over the limit of {} cells; choose one with --cell-line",
        max_cells);
  }
  const std::vector<DesignRow> rows = std::exchange(design.rows, {});
  const std::vector<DesignText::Line> texts = std::exchange(design.text.lines, {});
  if (!design.text.header.empty())
    design.text.header.insert(design.text.header.begin(), line_heading);
  for (std::size_t l = 0; l < lines.size(); ++l) {
    for (DesignText::Line text : texts) {
      text.cells.insert(text.cells.begin(), lines[l]);
      if (text.row) *text.row += design.rows.size();
      design.text.lines.push_back(std::move(text));
    }
    for (const DesignRow& row : rows) design.rows.emplace_back(row).line = l;
  }
  design.lines = lines;
  return design;
}

std::vector<Design> split_lines(const Design& design) {
  std::vector<Design> parts;
  for (const std::string& line :
       design.lines.empty() ? std::vector{design.cell_line} : design.lines)
    parts.push_back({line, design.treatments, design.signals});
  for (const DesignRow& row : design.rows) parts[row.line].rows.emplace_back(row).line = 0;
  return parts;
}

std::vector<double> parse_times(std::string_view text) {
  constexpr std::size_t max_times = 100'000;
  std::set<double> times;
  for (const std::string& piece : split(text, ", ")) {
    std::vector<double> parts;
    for (const std::string& part : split(piece, ":")) {
      parts.push_back(parse_number(part).value_or(-1));
    }
    if (parts.size() == 1) parts = {parts[0], 1, parts[0]};
    if (parts.size() != 3 || parts[0] < 0 || parts[1] <= 0 || parts[2] < parts[0]) {
      throw InputError("\"{}\" is neither a time from 0 on nor FROM:STEP:TO", piece);
    }
    const double steps = std::floor((parts[2] - parts[0]) / parts[1] + 1e-9);
    if (steps + static_cast<double>(times.size()) >= max_times) {
      throw InputError("--times {}: over the limit of {} times", piece, max_times);
    }
    for (int step = 0; step <= steps; ++step) {
      // Rounding makes three steps of 0.1 the 0.3 that the user means.
      times.insert(parse_number(fmt::format("{:.15g}", parts[0] + step * parts[1])).value_or(0));
    }
  }
  return {times.begin(), times.end()};
}

}  // namespace sigweave::data
