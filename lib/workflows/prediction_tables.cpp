#include "workflows/prediction_tables.hpp"

#include "data/table.hpp"
#include "data/text.hpp"
#include "seldom/extrapolation.hpp"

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

/// The columns that stand before a table's figures, and after them.
class TidyTable {
 public:
  TidyTable(const seldom::Ensemble& ensemble, const PredictionRequest& request,
            std::span<const std::string> figures, char separator)
      : ensemble_(ensemble),
        request_(request),
        table_(separator),
        extrapolations_(
            extrapolations(ensemble.data, request.plan, ensemble.frame.pre_incubation)) {
    if (is_scheduled()) table_.cell("schedule");
    table_.cells(data::names_of(request.design.treatments))
        .cell("time")
        .cell("signal")
        .cells(figures);
    table_.row("condition", "cell_line", "extrapolated");
  }

  std::string name_of(std::span<const double> doses) const {
    return data::condition_name(request_.design.treatments, doses, ensemble_.data);
  }

  /// A row a signal for one row of the design. add_figures(table, signal) writes the middle.
  template <class AddFigures>
  void add(std::size_t r, AddFigures add_figures) {
    const data::Design& design = request_.design;
    const std::string condition =
        is_scheduled() ? design.text.lines[r].cells.front() : name_of(design.rows[r].doses);
    const std::string extrapolated = in_words(extrapolations_[request_.plan_row[r]]);
    for (std::size_t s = 0; s < design.signals.size(); ++s) {
      if (is_scheduled()) table_.cell(condition);
      add_figures(
          table_.cells(design.rows[r].doses).cell(design.rows[r].time).cell(design.signals[s]), s);
      table_.row(condition, ensemble_.data.cell_line, extrapolated);
    }
  }

  std::string text() && { return std::move(table_).text(); }

 private:
  bool is_scheduled() const {
    const std::vector<std::string>& header = request_.design.text.header;
    return !header.empty() && header.front() == "ID:schedule";
  }

  const seldom::Ensemble& ensemble_;
  const PredictionRequest& request_;
  data::TableWriter table_;
  std::vector<seldom::Extrapolation> extrapolations_;
};

}  // namespace

std::string format_bands(const seldom::Ensemble& ensemble, const PredictionRequest& request,
                         const seldom::Forecast& forecast, char separator) {
  std::vector<std::string> figures{"estimate"};
  for (const seldom::Band& band : forecast.bands) {
    for (const char* edge : {"lower", "upper"})
      figures.push_back(fmt::format("{}_{:.0f}", edge, 100 * band.coverage));
  }
  TidyTable tidy(ensemble, request, figures, separator);
  for (std::size_t r = 0; r < request.plan_row.size(); ++r) {
    tidy.add(r, [&, row = request.plan_row[r]](data::TableWriter& table, std::size_t s) {
      table.cell(forecast.estimate(row, s));
      for (const seldom::Band& band : forecast.bands)
        table.cell(band.lower(row, s)).cell(band.upper(row, s));
    });
  }
  return std::move(tidy).text();
}

std::string format_effects(const seldom::Ensemble& ensemble, const PredictionRequest& request,
                           const seldom::Controlled& controls, const seldom::Forecast& changes,
                           char separator) {
  std::vector<const seldom::Trial*> trial_at;
  for (const seldom::Trial& trial : controls.plan.trials)
    trial_at.insert(trial_at.end(), trial.times.size(), &trial);
  TidyTable tidy(ensemble, request,
                 std::vector<std::string>{"change", "lower_95", "upper_95", "unit", "control"},
                 separator);
  const seldom::Band& band = changes.bands.back();
  for (std::size_t r = 0; r < request.plan_row.size(); ++r) {
    const std::size_t row = request.plan_row[r];
    if (controls.rows[row] == row) continue;
    const std::string control =
        tidy.name_of(trial_at[controls.rows[row]]->doses_at(request.design.rows[r].time));
    tidy.add(r, [&](data::TableWriter& table, std::size_t s) {
      table.cell(changes.estimate(row, s)).cell(band.lower(row, s)).cell(band.upper(row, s));
      table.cell(ensemble.frame.scales[s].log ? "log2" : "difference").cell(control);
    });
  }
  return std::move(tidy).text();
}

}  // namespace sigweave::workflows
