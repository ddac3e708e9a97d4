#include "workflows/network.hpp"

#include "base/error.hpp"
#include "data/network_io.hpp"
#include "seldom/network.hpp"
#include "store/seldom.hpp"
#include "workflows/open_run.hpp"
#include "workflows/pbtn_results.hpp"

namespace sigweave::workflows {

InferredNetwork infer_network(const store::Result& result, const NetworkOptions& options) {
  if (result.header.identity.method == "pbtn") return infer_pbtn_network(result, options);
  if (options.cluster) throw InputError("--cluster is for results of pbtn");
  const seldom::Ensemble ensemble = store::read_ensemble(result);
  return {seldom::infer_network(ensemble, options.context), ensemble.recipe.network.threshold};
}

void run_network(const Context& context, const NetworkOptions& options) {
  using data::NetworkFormat;
  const NetworkFormat format = data::network_format(options.out.path);
  options.out.check();
  auto [network, threshold] = infer_network(open_run(context.log, options.run), options);
  const auto called = std::ranges::count_if(
      network.edges,
      [&, least = threshold](const data::Edge& edge) { return edge.score >= least; });
  if (threshold > 0) {  // every edge of a cluster's network is called
    context.log.info("{} of {} edges reach the score of {} from which an edge is called", called,
                     network.edges.size(), threshold);
  }
  if (const auto unknown = std::ranges::count_if(network.edges, &data::Edge::unknown)) {
    const auto trusted =
        std::ranges::count_if(network.edges, [least = threshold](const data::Edge& edge) {
          return edge.unknown && edge.score >= least;
        });
    context.log.info(
        "{} of {} edges are unknown, as likely as before any data; {} of those are called", unknown,
        network.edges.size(), trusted);
  }

  const bool drawn = format == NetworkFormat::sif || format == NetworkFormat::dot;
  const double least = options.min_score.value_or(drawn && !options.top ? threshold : 0);
  std::erase_if(network.edges, [&](const data::Edge& edge) { return edge.score < least; });
  if (options.top && *options.top < network.edges.size()) network.edges.resize(*options.top);
  options.out.write(data::format_network(network, format));
}

}  // namespace sigweave::workflows
