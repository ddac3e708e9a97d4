#include "workflows/score_tables.hpp"

#include "base/statistics.hpp"
#include "data/text.hpp"

namespace sigweave::workflows {

char table_separator(const std::filesystem::path& path) {
  return data::extension_of(path) == ".csv" ? ',' : '\t';
}

Figures figures_of(const evaluate::PredictionScore& score) {
  const auto ratio_to = [&](double baseline) {
    return baseline > 0 ? score.rmse / baseline : missing;
  };
  return {{"readings", score.readings},
          {"rmse", score.rmse},
          {"plain_mean_rmse", score.plain_mean_rmse},
          {"control_rmse", score.control_rmse},
          {"ratio_to_plain_mean", ratio_to(score.plain_mean_rmse)},
          {"coverage", score.band.coverage},
          {"plain_mean_coverage", score.plain_mean_band.coverage},
          {"interval_score", score.band.interval_score},
          {"plain_mean_interval_score", score.plain_mean_band.interval_score},
          {"unpredicted", score.unpredicted},
          {"additive_rmse", score.additive_rmse},
          {"ratio_to_best", ratio_to(score.best_baseline_rmse())}};
}

std::string format_figures(const Figures& figures, char separator) {
  data::TableWriter table(separator);
  table.row("measure", "value");
  for (const auto& [name, value] : figures) {
    if (!is_missing(value)) table.row(name, data::rounded(value));
  }
  return table.text();
}

void end_with_names(data::TableWriter& table) {
  for (const auto& [name, value] : figures_of({})) table.cell(name);
  table.end_row();
}

void end_with_values(data::TableWriter& table, const evaluate::PredictionScore& score) {
  for (const auto& [name, value] : figures_of(score)) table.cell(data::rounded(value));
  table.end_row();
}

}  // namespace sigweave::workflows
