#include "workflows/summary.hpp"

#include "data/text.hpp"
#include "store/pbtn.hpp"
#include "store/seldom.hpp"
#include "workflows/ensemble_run.hpp"
#include "workflows/inputs.hpp"
#include "workflows/network.hpp"
#include "workflows/open_run.hpp"
#include "workflows/pbtn_messages.hpp"

namespace sigweave::workflows {
namespace {

/// Keeps what the other commands would have logged.
struct Transcript final : Log {
  void write(Level, std::string_view line) override { text += fmt::format("{}\n", line); }

  std::string text;
};

void log_heading(Log& log, const store::Header& header, std::string_view method) {
  const data::Dataset& data = header.identity.data;
  log.info("{}{}", method, header.partial ? ", stopped before its end" : "");
  log.info("{}: {}", data.cell_line.empty() ? "data" : data.cell_line, describe_size(data));
}

void summarise_pbtn(Log& log, const store::Result& result) {
  const pbtn::Posterior posterior = store::read_posterior(result, store::Samples::skip);
  log_heading(log, result.header, "D-PBTN");
  log_calls(log, pbtn::network_of(posterior), pbtn::edge_threshold(posterior));
  log_convergence(log, posterior);
}

void summarise_seldom(Log& log, const store::Result& result) {
  const seldom::Ensemble ensemble = store::read_panel(result);
  log_heading(log, result.header, "SELDOM, " + data::counted(ensemble.members.size(), "member"));
  const auto [network, threshold] = infer_seldom_network(ensemble);
  log_calls(log, network, threshold);
  log_checks(log, ensemble.blend ? std::span(&*ensemble.blend, 1) : ensemble.line_blends,
             ensemble.frame);
}

}  // namespace

std::string summarise(const Context& context, const std::filesystem::path& run) {
  const store::Result result = open_run(context.log, run);
  Transcript transcript;
  (result.header.identity.method == "pbtn" ? summarise_pbtn : summarise_seldom)(transcript, result);
  return transcript.text;
}

}  // namespace sigweave::workflows
