#include "workflows/score.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/file_kind.hpp"
#include "data/network_io.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/network_score.hpp"
#include "evaluate/prediction_score.hpp"
#include "store/seldom.hpp"
#include "workflows/challenge_score.hpp"
#include "workflows/network.hpp"
#include "workflows/open_run.hpp"
#include "workflows/score_tables.hpp"
#include "workflows/test_set.hpp"

namespace sigweave::workflows {
namespace {

namespace fs = std::filesystem;

struct Tables {
  std::string summary;
  std::string details;
};

std::string format_curves(const evaluate::Ranking& ranking, char separator) {
  data::TableWriter curves(separator);
  curves.row("threshold", "recall", "false_positive_rate", "precision");
  for (const evaluate::CurvePoint& point : ranking.curve) {
    curves.row(point.threshold, point.recall, point.false_positive_rate, point.precision);
  }
  return curves.text();
}

std::string format_errors(std::span<const evaluate::Comparison> comparison,
                          std::span<const std::string> signals, char separator) {
  data::TableWriter table(separator);
  end_with_names(table.cell("signal"));
  for (std::size_t s = 0; s < signals.size(); ++s) {
    end_with_values(table.cell(signals[s]), evaluate::score_prediction(comparison, s));
  }
  return table.text();
}

Tables score_network(Log& log, const ScoreOptions& options) {
  const InferredNetwork result =
      is_run(options.result) ? infer_network(open_run(log, options.result),
                                             {.cell_line = options.training.options.cell_line})
                             : InferredNetwork{data::read_network(options.result), missing};
  const data::Network& inferred = result.network;
  const data::Network truth = data::read_network(options.truth);
  std::vector<std::string> absent = truth.nodes;
  std::erase_if(absent,
                [&](const std::string& node) { return data::index_of(inferred.nodes, node); });
  if (absent.size() == truth.nodes.size() && !inferred.nodes.empty()) {
    throw InputError("{} and {} have no node in common", options.result.string(),
                     options.truth.string());
  }
  if (!absent.empty()) log.warn("The network lacks {}; their pairs score 0", data::listed(absent));

  const evaluate::NetworkScoreOptions pairs{
      options.undirected ? evaluate::Direction::undirected : evaluate::Direction::directed,
      options.truth_nodes ? truth.nodes : std::vector<std::string>()};
  const evaluate::Ranking ranking = evaluate::score_network(inferred, truth, pairs);
  if (ranking.positives == 0) log.warn("The truth has no edge, so there is no area to give");
  const evaluate::CurvePoint called =
      is_missing(result.threshold)
          ? evaluate::CurvePoint{missing, missing, missing, missing}
          : evaluate::score_calls(inferred, result.threshold, truth, pairs);
  return {format_figures({{"auroc", ranking.auroc},
                          {"aupr", ranking.aupr},
                          {"chance_aupr", ranking.chance_aupr()},
                          {"called_precision", called.precision},
                          {"called_recall", called.recall},
                          {"called_false_positive_rate", called.false_positive_rate},
                          {"true_edges", ranking.positives},
                          {"pairs", ranking.positives + ranking.negatives}},
                         table_separator(options.out.path)),
          options.details.empty() ? "" : format_curves(ranking, table_separator(options.details))};
}

struct Compared {
  data::Dataset measured;
  /// One a line.
  std::vector<evaluate::Comparison> lines;
};

Compared compare_prediction(Log& log, const ScoreOptions& options) {
  data::ReadOptions reading = options.training.options;
  const evaluate::Units units = options.log2 ? evaluate::Units::log2 : evaluate::Units::data;
  if (is_run(options.result)) {
    const store::Result result = open_run(log, options.result);
    const std::vector<seldom::Ensemble> lines = store::read_lines(result, reading.cell_line);
    const data::Dataset test =
        load_test_set(log, options.truth, reading.facts,
                      training_data(result, lines[0], reading.cell_line), lines[0].frame.states);
    return {test, compare_lines(lines, test, units)};
  }
  reading.allow_near_matches = true;
  const data::ReadOptions plain{.cell_line = reading.cell_line,
                                .facts = {.shared = true, .sheet = reading.facts.sheet},
                                .allow_near_matches = true};
  const fs::path& training = options.training.path;
  evaluate::Prediction prediction{data::read_midas(options.result, plain).dataset};
  const data::Dataset measured = data::read_midas(options.truth, plain).dataset;
  return {measured,
          {evaluate::compare(
              std::move(prediction), measured,
              training.empty() ? data::Dataset() : data::read_midas(training, reading).dataset,
              units)}};
}

Tables score_prediction(Log& log, const ScoreOptions& options) {
  const auto [measured, comparison] = compare_prediction(log, options);
  const evaluate::PredictionScore score = evaluate::score_prediction(comparison);
  if (score.readings == 0) {
    throw InputError("{} predicts none of the treatments, times and signals of {}",
                     options.result.string(), options.truth.string());
  }
  const auto count_missing = [](const Matrix& table) {
    return std::ranges::count_if(table.flat(), is_missing);
  };
  auto lost = -count_missing(evaluate::readings(measured));
  for (const evaluate::Comparison& line : comparison) lost += count_missing(line.measured);
  if (lost > 0) {
    log.warn("--log2 leaves out {} of zero or less", data::counted(lost, "reading"));
  }
  if (score.unpredicted > 0) {
    log.warn("No {}prediction for {}, which the scores leave out", options.log2 ? "positive " : "",
             data::counted(score.unpredicted, "reading"));
  }
  return {format_figures(figures_of(score), table_separator(options.out.path)),
          options.details.empty()
              ? ""
              : format_errors(comparison, measured.signals, table_separator(options.details))};
}

}  // namespace

void write_scores(const Context& context, const ScoreOptions& options) {
  const Output details{options.details, options.out.overwrite};
  options.out.check_with(options.details);
  if (is_directory(options.truth)) {
    if (!options.details.empty()) throw InputError("the challenge's scores have no --details");
    options.out.write(score_challenge(context.log, options.result, options.truth,
                                      table_separator(options.out.path)));
    return;
  }
  const bool measured = data::holds_measurements(
      data::read_file(options.truth), options.truth.string(), options.training.options.facts.sheet);
  const Tables tables =
      measured ? score_prediction(context.log, options) : score_network(context.log, options);
  options.out.write(tables.summary);
  if (!options.details.empty()) details.write(tables.details);
}

}  // namespace sigweave::workflows
