#include "workflows/pbtn_messages.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/statistics.hpp"
#include "data/text.hpp"

namespace sigweave::workflows {
namespace {

void log_thresholds(Log& log, const data::Dataset& data, const pbtn::Thresholds& thresholds) {
  std::vector<std::string> levels, unsplit;
  for (std::size_t s = 0; s < data.signals.size(); ++s) {
    if (pbtn::is_binary(data, s)) continue;
    levels.push_back(fmt::format("{} {:.4g}", data.signals[s], thresholds.levels[s]));
    if (!thresholds.splits_in_two(s)) unsplit.push_back(data.signals[s]);
  }
  if (!levels.empty()) log.info("on means above: {}", data::join(levels));
  if (!unsplit.empty()) {
    log.warn("no two clear groups in {}: on and off may be noise; --threshold sets the cut",
             data::listed(unsplit));
  }
}

void log_doses(Log& log, const data::Dataset& data) {
  for (std::size_t c = 0; c < data.treatments.size(); ++c) {
    std::set<double> doses{0};
    for (const data::Experiment& experiment : data.experiments) doses.insert(experiment.doses[c]);
    if (doses.size() > 2) {
      log.warn("{} has several doses, which all count as on", data.treatments[c].name);
    }
  }
}

}  // namespace

void log_problem(Log& log, const data::Dataset& data, const pbtn::Thresholds& thresholds,
                 const pbtn::Problem& problem) {
  log_thresholds(log, data, thresholds);
  log_doses(log, data);
  const auto name_all = [&](pbtn::NodeKind kind, std::string_view meaning) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < problem.nodes.size(); ++i) {
      if (problem.kinds[i] == kind) names.push_back(problem.nodes[i]);
    }
    if (!names.empty()) log.info("{}: {}", meaning, data::join(names));
  };
  name_all(pbtn::NodeKind::hidden, "hidden nodes");
  name_all(pbtn::NodeKind::input, "held inputs");
  name_all(pbtn::NodeKind::receptor, "never read as off, so held on unless knocked down");
  log.info("{} and {} time courses, counting replicates",
           data::counted(problem.nodes.size(), "node"), problem.series());
}

void log_convergence(Log& log, const pbtn::Posterior& posterior) {
  const pbtn::Diagnostics& found = posterior.diagnostics;
  const auto worst = std::ranges::find(posterior.marginals, found.rhat, &pbtn::Marginal::rhat);
  if (worst == posterior.marginals.end()) return log.warn("too few samples to judge convergence");
  const std::string name = posterior.parameter_name(worst - posterior.marginals.begin());
  const std::string figures =
      std::isinf(found.rhat)
          ? fmt::format("the chains are stuck at different values of '{}'", name)
          : fmt::format("R-hat up to {:.4g} ({}), at least {:.0f} effective samples", found.rhat,
                        name, found.effective_samples);
  log.write(
      found.converged ? Log::Level::info : Log::Level::warning,
      fmt::format("{} after {} generations: {}", found.converged ? "converged" : "not converged",
                  posterior.generations, figures));
  log.write(found.sets.holds() ? Log::Level::info : Log::Level::warning,
            fmt::format("the independent sets {}: their edge probabilities correlate at {:.3f} and "
                        "differ by up to {:.2f}",
                        found.sets.holds() ? "agree" : "disagree", found.sets.correlation,
                        found.sets.largest_gap));
}

}  // namespace sigweave::workflows
