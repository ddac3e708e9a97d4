#include "workflows/pbtn_results.hpp"

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "pbtn/forecast.hpp"
#include "store/pbtn.hpp"
#include "workflows/pbtn_messages.hpp"

namespace sigweave::workflows {
namespace {

/// SELDOM's tidy table, without the bands: a chance holds its own doubt.
std::string format_chances(const data::Dataset& data, const data::Design& design,
                           const Matrix& chances, char separator) {
  data::TableWriter table(separator);
  table.cells(data::names_of(design.treatments))
      .row("time", "signal", "estimate", "condition", "cell_line");
  for (std::size_t r = 0; r < design.rows.size(); ++r) {
    const data::DesignRow& row = design.rows[r];
    const std::string condition = data::condition_name(design.treatments, row.doses, data);
    for (std::size_t s = 0; s < design.signals.size(); ++s)
      table.cells(row.doses).row(row.time, design.signals[s], chances(r, s), condition,
                                 data.cell_line);
  }
  return std::move(table).text();
}

}  // namespace

InferredNetwork infer_pbtn_network(const store::Result& result, const NetworkOptions& options) {
  if (options.context) throw InputError("--context is for results of seldom");
  const pbtn::Posterior posterior = store::read_posterior(result, store::Samples::skip);
  if (!options.cluster) return {pbtn::network_of(posterior), pbtn::edge_threshold(posterior)};
  if (*options.cluster > posterior.clusters.size()) {
    throw InputError("--cluster {}: the run has only {}", *options.cluster,
                     posterior.clusters.size());
  }
  return {pbtn::network_of(posterior, posterior.clusters[*options.cluster - 1]), 0};
}

void predict_from_posterior(Log& log, const store::Result& result, const PredictOptions& options) {
  if (!options.schedule.empty() || !options.effects.empty() || options.member || options.raw ||
      options.use_initial) {
    throw InputError(
        "--schedule, --effects, --member, --raw and --use-initial are for results of "
        "seldom");
  }
  const pbtn::Posterior posterior = store::read_posterior(result);
  if (!posterior.diagnostics.converged) log_convergence(log, posterior);
  const pbtn::Problem& problem = posterior.problem;
  data::Design design =
      load_design(log, options.design, result.header.identity.data, problem.nodes);
  const Matrix chances = pbtn::predict(posterior, design);

  for (std::size_t i = 0; i < problem.targets(); ++i) {
    if (!data::index_of(design.signals, problem.nodes[i]))
      design.signals.push_back(problem.nodes[i]);
  }
  Matrix values(chances.rows(), design.signals.size(), missing);
  for (std::size_t i = 0; i < problem.nodes.size(); ++i) {
    const auto column = data::index_of(design.signals, problem.nodes[i]);
    for (std::size_t r = 0; column && r < values.rows(); ++r) {
      values(r, *column) = data::rounded(chances(r, i));
    }
  }
  log.info("the values are probabilities that each node is on");
  options.out.write(data::format_prediction(design, values, data::separator_for(options.out.path)));
  if (options.bands.empty()) return;
  Output{options.bands, options.out.overwrite}.write(format_chances(
      result.header.identity.data, design, values, data::separator_for(options.bands)));
}

}  // namespace sigweave::workflows
