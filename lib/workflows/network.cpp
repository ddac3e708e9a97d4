#include "workflows/network.hpp"

#include <algorithm>
#include <iterator>

#include "base/error.hpp"
#include "data/network_io.hpp"
#include "seldom/gates.hpp"
#include "seldom/network.hpp"
#include "store/seldom.hpp"
#include "workflows/network_output.hpp"
#include "workflows/open_run.hpp"
#include "workflows/pbtn_results.hpp"

namespace sigweave::workflows {
namespace {

using data::NetworkFormat;

/// None for a result of D-PBTN.
std::optional<seldom::Ensemble> ensemble_in(const store::Result& result,
                                            const NetworkOptions& options) {
  if (result.header.identity.method == "pbtn") return std::nullopt;
  if (options.cluster) throw InputError("--cluster is for results of pbtn");
  return options.cell_line.empty() ? store::read_panel(result)
                                   : store::read_ensemble(result, options.cell_line);
}

InferredNetwork network_in(const store::Result& result,
                           const std::optional<seldom::Ensemble>& ensemble,
                           const NetworkOptions& options) {
  return ensemble ? infer_seldom_network(*ensemble, options.context)
                  : infer_pbtn_network(result, options);
}

void keep_chosen(data::Network& network, double threshold, NetworkFormat format,
                 const NetworkOptions& options) {
  if (options.min_probability && !network.edges.empty() && !network.has_beliefs()) {
    throw InputError("this network has no probabilities for --min-probability; use --min-score");
  }
  const bool drawn = format == NetworkFormat::sif || format == NetworkFormat::dot;
  const bool called =
      options.called || (drawn && !options.top && !options.min_score && !options.min_probability);
  const double least = std::max(options.min_probability.value_or(0), called ? threshold : 0);
  std::erase_if(network.edges, [&](const data::Edge& edge) {
    return edge.sureness() < least || edge.score < options.min_score.value_or(0);
  });
  if (options.top && *options.top < network.edges.size()) network.edges.resize(*options.top);
}

}  // namespace

void log_calls(Log& log, const data::Network& network, double threshold) {
  std::vector<data::Edge> called;
  std::ranges::copy_if(network.edges, std::back_inserter(called),
                       [&](const data::Edge& edge) { return edge.sureness() >= threshold; });
  std::string text =
      fmt::format("{} of {} edges reach the {} of {} from which an edge is called", called.size(),
                  network.edges.size(), network.has_beliefs() ? "probability" : "score", threshold);
  if (network.has_beliefs() && !called.empty()) {
    text += fmt::format("; expect {:.0f}% of them to be false",
                        100 * data::expected_false(called) / static_cast<double>(called.size()));
  }
  log.info("{}", text);
  if (const auto unknown = std::ranges::count_if(network.edges, &data::Edge::unknown)) {
    log.info("{} of {} edges are unknown, as likely as before any data; {} of those are called",
             unknown, network.edges.size(), std::ranges::count_if(called, &data::Edge::unknown));
  }
}

InferredNetwork infer_network(const store::Result& result, const NetworkOptions& options) {
  return network_in(result, ensemble_in(result, options), options);
}

InferredNetwork infer_seldom_network(const seldom::Ensemble& ensemble,
                                     const std::optional<std::string>& context) {
  return {seldom::infer_network(ensemble, context), ensemble.recipe.network.threshold};
}

void run_network(const Context& context, const NetworkOptions& options) {
  const NetworkFormat format = data::network_format(options.out.path);
  options.out.check();
  const store::Result result = open_run(context.log, options.run);
  const std::optional<seldom::Ensemble> ensemble = ensemble_in(result, options);
  auto [network, threshold] = network_in(result, ensemble, options);
  // Every edge of a cluster's network is called.
  if (threshold > 0) log_calls(context.log, network, threshold);
  keep_chosen(network, threshold, format, options);
  // A table of learned edges keeps one row a pair.
  const bool is_table = format == NetworkFormat::tsv || format == NetworkFormat::csv;
  if (ensemble && (format == NetworkFormat::sif || (is_table && ensemble->constrained)))
    network = seldom::with_gates(std::move(network), *ensemble);
  write_network(context.log, options.out, std::move(network));
}

}  // namespace sigweave::workflows
