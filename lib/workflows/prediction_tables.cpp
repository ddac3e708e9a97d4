#include "workflows/prediction_tables.hpp"

#include <algorithm>

#include "data/table.hpp"
#include "data/text.hpp"
#include "seldom/extrapolation.hpp"
#include "seldom/panel.hpp"

namespace sigweave::workflows {
namespace {

std::string in_words(const seldom::Extrapolation& row) {
  std::vector<std::string> parts;
  for (const auto& [holds, word] : {std::pair(row.new_drug, "new drug"),
                                    {row.new_combination, "new combination"},
                                    {row.dose, "dose"},
                                    {row.time, "time"}}) {
    if (holds) parts.emplace_back(word);
  }
  return parts.empty() ? "no" : data::join(parts, "; ");
}

/// Where a row of the design stands in its line's request, and in that one's plan.
struct Place {
  std::size_t line, row, plan_row;
};

std::vector<Place> places_of(const Prediction& prediction) {
  std::vector<std::size_t> taken(prediction.lines.size());
  std::vector<Place> places;
  places.reserve(prediction.design.rows.size());
  for (const data::DesignRow& row : prediction.design.rows) {
    const std::size_t own = taken[row.line]++;
    places.push_back({row.line, own, prediction.lines[row.line].request.plan_row[own]});
  }
  return places;
}

/// The columns that stand before a table's figures, and after them.
class TidyTable {
 public:
  TidyTable(const Prediction& prediction, std::span<const std::string> figures, char separator)
      : prediction_(prediction), table_(separator) {
    for (const LinePrediction& line : prediction.lines) {
      extrapolations_.push_back(extrapolations(line.ensemble.data, line.request.plan,
                                               line.ensemble.frame.pre_incubation));
    }
    if (is_scheduled()) table_.cell("schedule");
    table_.cells(data::names_of(prediction.design.treatments))
        .cell("time")
        .cell("signal")
        .cells(figures);
    table_.row("condition", "cell_line", "extrapolated");
  }

  std::string name_of(std::span<const double> doses) const {
    return data::condition_name(prediction_.design.treatments, doses, known_);
  }

  /// A row a signal for one row of the design. add_figures(table, signal) writes the middle.
  template <class AddFigures>
  void add(Place place, AddFigures add_figures) {
    const LinePrediction& line = prediction_.lines[place.line];
    const data::Design& design = line.request.design;
    const data::DesignRow& row = design.rows[place.row];
    const std::string condition =
        is_scheduled() ? design.text.lines[place.row].cells.front() : name_of(row.doses);
    const std::string extrapolated = in_words(extrapolations_[place.line][place.plan_row]);
    for (std::size_t s = 0; s < design.signals.size(); ++s) {
      if (is_scheduled()) table_.cell(condition);
      add_figures(table_.cells(row.doses).cell(row.time).cell(design.signals[s]), s);
      table_.row(condition, line.ensemble.data.cell_line, extrapolated);
    }
  }

  std::string text() && { return std::move(table_).text(); }

 private:
  bool is_scheduled() const {
    const std::vector<std::string>& header = prediction_.lines.front().request.design.text.header;
    return !header.empty() && header.front() == "ID:schedule";
  }

  const Prediction& prediction_;
  data::Dataset known_ = seldom::known_conditions(prediction_.lines.front().ensemble);
  data::TableWriter table_;
  /// Of each line's plan.
  std::vector<std::vector<seldom::Extrapolation>> extrapolations_;
};

}  // namespace

std::string format_estimates(const Prediction& prediction, char separator) {
  Matrix values(prediction.design.rows.size(), prediction.design.signals.size());
  for (std::size_t r = 0; const Place place : places_of(prediction)) {
    std::ranges::copy(prediction.lines[place.line].forecast.estimate.row(place.plan_row),
                      values.row(r++).begin());
  }
  return data::format_prediction(prediction.design, values, separator);
}

std::string format_bands(const Prediction& prediction, char separator) {
  std::vector<std::string> figures{"estimate"};
  for (const double coverage : seldom::band_coverages) {
    for (const char* edge : {"lower", "upper"})
      figures.push_back(fmt::format("{}_{:.0f}", edge, 100 * coverage));
  }
  TidyTable tidy(prediction, figures, separator);
  for (const Place place : places_of(prediction)) {
    const seldom::Forecast& forecast = prediction.lines[place.line].forecast;
    tidy.add(place, [&, row = place.plan_row](data::TableWriter& table, std::size_t s) {
      table.cell(forecast.estimate(row, s));
      for (const seldom::Band& band : forecast.bands)
        table.cell(band.lower(row, s)).cell(band.upper(row, s));
    });
  }
  return std::move(tidy).text();
}

std::string format_effects(const Prediction& prediction, char separator) {
  std::vector<std::vector<const seldom::Trial*>> trial_at;
  for (const LinePrediction& line : prediction.lines) {
    auto& own = trial_at.emplace_back();
    for (const seldom::Trial& trial : line.controls.plan.trials)
      own.insert(own.end(), trial.times.size(), &trial);
  }
  TidyTable tidy(prediction,
                 std::vector<std::string>{"change", "lower_95", "upper_95", "unit", "control"},
                 separator);
  for (const Place place : places_of(prediction)) {
    const LinePrediction& line = prediction.lines[place.line];
    const std::size_t row = place.plan_row, control_row = line.controls.rows[row];
    if (control_row == row) continue;
    const std::string control = tidy.name_of(
        trial_at[place.line][control_row]->doses_at(line.request.design.rows[place.row].time));
    const seldom::Band& band = line.changes.bands.back();
    tidy.add(place, [&](data::TableWriter& table, std::size_t s) {
      table.cell(line.changes.estimate(row, s)).cell(band.lower(row, s)).cell(band.upper(row, s));
      table.cell(line.ensemble.frame.scales[s].log ? "log2" : "difference").cell(control);
    });
  }
  return std::move(tidy).text();
}

}  // namespace sigweave::workflows
