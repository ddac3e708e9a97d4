#include "workflows/treatments.hpp"

#include "data/text.hpp"
#include "data/treatments.hpp"
#include "seldom/treatment_profile.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"

namespace sigweave::workflows {
namespace {

std::string side_effects(const seldom::TreatmentProfile& profile, const data::Dataset& data,
                         bool raised) {
  std::vector<std::string> parts;
  for (const auto [signal, raises, frequency] : profile.side_effects) {
    if (raises == raised)
      parts.push_back(fmt::format("{} ({:.0f}%)", data.signals[signal], 100 * frequency));
  }
  return data::join(parts, "; ");
}

void add_rows(data::TableWriter& table, const seldom::Ensemble& ensemble) {
  const data::Dataset& data = ensemble.data;
  for (std::size_t t = 0; const seldom::TreatmentProfile& profile : profile_treatments(ensemble)) {
    table.cell(data.treatments[t].name)
        .cell(data.cell_line)
        .cell(data::applied_doses(data, t).size())
        .cell(data.highest_dose(t));
    if (const auto& half = profile.half_dose) {
      for (const double dose : {half->estimate, half->lower, half->upper})
        table.cell(data::rounded(dose));
      table.cell(data.signals[half->signal])
          .cell(half->time)
          .cell(data::condition_name(data.treatments, data.experiments[half->experiment].doses,
                                     data));
    } else {
      table.cell(missing).cell(missing).cell(missing).cell("").cell(missing).cell("");
    }
    table.row(data::join(data.treatments[t++].targets, "; "), side_effects(profile, data, true),
              side_effects(profile, data, false));
  }
}

}  // namespace

void write_treatments(const Context& context, const TreatmentsOptions& options) {
  options.out.check();
  data::TableWriter table(table_separator(options.out.path));
  table.row("treatment", "cell_line", "doses", "largest_dose", "half_dose", "lower_95", "upper_95",
            "signal", "time", "condition", "targets", "also_raises", "also_lowers");
  for (const seldom::Ensemble& line :
       store::read_lines(open_run(context.log, options.run), options.cell_line))
    add_rows(table, line);
  options.out.write(table.text());
}

}  // namespace sigweave::workflows
