#include "workflows/report.hpp"

#include <algorithm>

#include "data/nearest.hpp"
#include "data/network_io.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "evaluate/network_score.hpp"
#include "report/draw/graphviz.hpp"
#include "report/panel_part.hpp"
#include "report/pbtn_part.hpp"
#include "report/report.hpp"
#include "report/seldom_part.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "seldom/profiles.hpp"
#include "store/pbtn.hpp"
#include "store/pbtn_settings.hpp"
#include "store/seldom.hpp"
#include "workflows/network.hpp"
#include "workflows/open_run.hpp"
#include "workflows/prediction_request.hpp"
#include "workflows/screen.hpp"
#include "workflows/test_set.hpp"

namespace sigweave::workflows {
namespace {

void score_against_truth(report::RunFacts& run, const ReportOptions& options) {
  const data::Network& network = run.network;
  const data::Network truth = data::read_network(options.truth);
  const auto known = [&](const data::Edge& edge) {
    return data::index_of(network.nodes, edge.source) && data::index_of(network.nodes, edge.target);
  };
  if (std::ranges::none_of(truth.edges, known)) {
    throw InputError("{} has no edge between two of the run's nodes", options.truth.string());
  }
  const evaluate::NetworkScoreOptions pairs{options.undirected ? evaluate::Direction::undirected
                                                               : evaluate::Direction::directed};
  run.truth = {evaluate::score_network(network, truth, pairs),
               evaluate::score_calls(network, run.threshold, truth, pairs),
               evaluate::sort_calls(run.called(), truth, pairs.direction)};
}

report::RunFacts facts_of(const store::Result& result, const data::Dataset& data,
                          InferredNetwork inferred, const ReportOptions& options) {
  const store::Header& header = result.header;
  report::RunFacts run{.path = options.run,
                       .data = data,
                       .is_line = header.identity.data.is_panel() && !data.is_panel(),
                       .partial = header.partial,
                       .resumable = header.identity.program_version == version(),
                       .network = std::move(inferred.network),
                       .threshold = inferred.threshold,
                       .units = options.units};
  std::ranges::stable_sort(run.network.edges, std::greater(), &data::Edge::sureness);
  for (const auto& [name, value] : header.identity.settings) run.settings.emplace_back(name, value);
  run.settings.emplace_back("sigweave", header.identity.program_version);
  for (const auto& [name, value] : header.versions) run.settings.emplace_back(name, value);
  if (!options.truth.empty()) score_against_truth(run, options);
  return run;
}

/// The rows of `validate`'s table that pool all signals.
std::vector<report::HeldOut> read_validation(const std::filesystem::path& path,
                                             const data::Dataset& data) {
  const data::Table table = data::read_table(path);
  std::vector<report::HeldOut> rows;
  for (const data::Row& row : table.rows) {
    const std::string& signal = row.cells[table.column("signal")];
    if (data::index_of(data.signals, signal)) continue;
    if (signal != "all")
      throw table.error(row, fmt::format("the run has no signal \"{}\"", signal));
    const auto number = [&](const char* name) {
      return table.number_or_missing(row, table.column(name));
    };
    rows.push_back({row.cells[table.column("left_out")],
                    {.rmse = number("rmse"),
                     .plain_mean_rmse = number("plain_mean_rmse"),
                     .control_rmse = number("control_rmse"),
                     .band = {.coverage = number("coverage")}}});
    if (table.find_column("additive_rmse"))
      rows.back().score.additive_rmse = number("additive_rmse");
  }
  std::ranges::stable_sort(rows, {}, [](const report::HeldOut& row) { return row.name == "all"; });
  if (rows.size() < 2 || rows.back().name != "all") {
    throw InputError("{} is not a whole table from sigweave validate", path.string());
  }
  rows.back().name = "what it was not trained on";
  return rows;
}

report::HeldOut score_test(const seldom::Ensemble& ensemble, const data::Dataset& test) {
  const bool log = ensemble.frame.scale == seldom::ScaleChoice::log;
  const auto units = log ? evaluate::Units::log2 : evaluate::Units::data;
  return {"the test data", evaluate::score_prediction(compare_lines({&ensemble, 1}, test, units))};
}

bool predicts(const DesignInput& design) {
  return !design.path.empty() || !design.conditions.empty() || !design.times.empty();
}

report::SeldomEvidence read_evidence(Log& log, const ReportOptions& options,
                                     const seldom::Ensemble& ensemble) {
  report::SeldomEvidence evidence{.readouts =
                                      read_readouts(options.lower, options.raise, ensemble)};
  for (const std::string& name : options.signals) {
    const auto signal = data::index_of(ensemble.data.signals, name);
    if (!signal) {
      throw InputError("--signal: \"{}\" is not among the signals: {}", name,
                       data::listed_nearest(name, ensemble.data.signals));
    }
    evidence.signals.push_back(*signal);
  }
  if (!options.validation.empty())
    evidence.validation = read_validation(options.validation, ensemble.data);
  DesignInput design = options.design;
  design.facts.shared = predicts(design) && !options.test.empty();
  if (predicts(design)) {
    const data::Dataset known = seldom::known_conditions(ensemble);
    evidence.predictions = request_for(load_design(log, design, known, ensemble.frame.states)).plan;
    flag_extrapolation(log, *evidence.predictions, known);
  }
  if (!options.test.empty()) {
    evidence.test = load_test_set(log, options.test, design.facts, ensemble);
    evidence.test_score = score_test(ensemble, *evidence.test);
  }
  return evidence;
}

bool asks_for_courses(const ReportOptions& options) {
  return predicts(options.design) || !options.test.empty() || !options.signals.empty();
}

std::string pbtn_report(const store::Result& result, const ReportOptions& options) {
  if (asks_for_courses(options) || !options.validation.empty() || !options.lower.empty() ||
      !options.raise.empty()) {
    throw InputError(
        "the report of a pbtn result takes no --validation, --test, --signal, readout or design");
  }
  const pbtn::Posterior posterior = store::read_posterior(result);
  report::RunFacts run =
      facts_of(result, result.header.identity.data,
               {pbtn::network_of(posterior), pbtn::edge_threshold(posterior)}, options);
  run.known = store::read_pbtn_prior(result.header.identity, posterior.problem.nodes);
  return report::format_report(run, report::pbtn_part(posterior, run));
}

report::RunFacts seldom_facts(const store::Result& result, const seldom::Ensemble& ensemble,
                              const InferredNetwork& inferred, const ReportOptions& options) {
  report::RunFacts run = facts_of(result, ensemble.data, inferred, options);
  run.known = ensemble.known;
  run.is_given = ensemble.constrained;
  return run;
}

std::string line_report(Log& log, const store::Result& result, const ReportOptions& options) {
  seldom::Ensemble ensemble = store::read_ensemble(result, options.cell_line);
  if (ensemble.recipe.steps == seldom::Protocol::fast) ensemble.blend = blend_of(ensemble);
  const report::RunFacts run =
      seldom_facts(result, ensemble, infer_seldom_network(ensemble), options);
  return report::format_report(
      run, report::seldom_part(ensemble, run, read_evidence(log, options, ensemble)));
}

std::string panel_report(const store::Result& result, const ReportOptions& options) {
  if (asks_for_courses(options))
    throw InputError(
        "--test, --signal and designs are for one line of a panel: choose it with --cell-line");
  const seldom::Ensemble panel = store::read_panel(result);
  const InferredNetwork common = infer_seldom_network(panel);
  const report::RunFacts run = seldom_facts(result, panel, common, options);
  const std::vector<seldom::Ensemble> lines = seldom::blended_lines(panel);
  report::PanelEvidence evidence{lines, seldom::edge_profiles(panel, common.network),
                                 options.false_discovery_rate,
                                 read_readouts(options.lower, options.raise, panel)};
  if (!options.validation.empty())
    evidence.validation = read_validation(options.validation, panel.data);
  return report::format_report(run, report::panel_part(panel, run, evidence));
}

std::string report_of(Log& log, const store::Result& result, const ReportOptions& options) {
  const store::Identity& identity = result.header.identity;
  if (identity.method == "pbtn") return pbtn_report(result, options);
  return identity.data.is_panel() && options.cell_line.empty() ? panel_report(result, options)
                                                               : line_report(log, result, options);
}

}  // namespace

void write_report(const Context& context, const ReportOptions& options) {
  options.out.check();
  const store::Result result = open_run(context.log, options.run);
  if (!report::has_graphviz())
    context.log.warn("no network can be drawn: install Graphviz, for its program dot");
  options.out.write(report_of(context.log, result, options));
  context.log.info("wrote {}: open it in a browser", options.out.path.string());
}

}  // namespace sigweave::workflows
