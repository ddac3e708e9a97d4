#include "pbtn/summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "pbtn/beliefs.hpp"
#include "pbtn/clusters.hpp"
#include "pbtn/diagnostics.hpp"

namespace sigweave::pbtn {
namespace {

Marginal marginal_of(const Matrix& trace, const Settings& settings) {
  const std::vector values(trace.flat().begin(), trace.flat().end());
  const auto average = [&](auto term) {
    double sum = 0;
    for (const double value : values) sum += term(value);
    return sum / static_cast<double>(values.size());
  };
  const Mixing mixed = mixing(trace);
  Marginal marginal{.mean = mean(values),
                    .median = median(values),
                    .lower = quantile(values, 0.025),
                    .upper = quantile(values, 0.975),
                    .positive = average([&](double w) { return w > settings.delta; }),
                    .negative = average([&](double w) { return w < -settings.delta; }),
                    .rhat = mixed.rhat,
                    .effective_samples = mixed.effective_samples,
                    .brooks_gelman = brooks_gelman(trace)};
  marginal.score =
      settings.score == EdgeScore::median ? std::abs(marginal.median) : marginal.probability();
  return marginal;
}

/// An edge is unknown if the data changed the odds of neither sign by a factor of 1.5. That its
/// target is not a receptor, which has no edges, is no news of the edge.
void mark_unknown_edges(Posterior& posterior, const Model& model) {
  const Layout& layout = model.layout();
  const auto moved = [](double chance, double odds_factor) {
    return chance * odds_factor / (1 - chance + chance * odds_factor);
  };
  for (std::size_t target = 0; target < layout.targets; ++target) {
    for (std::size_t source = 0; source < layout.nodes; ++source) {
      const auto is_as_before = [&](double share, int sign) {
        constexpr double factor = 1.5, sampling_error = 0.005;
        const double prior = model.prior_beyond(source, target, posterior.delta, sign);
        return share >
                   moved(prior * (1 - model.receptor_share(target)), 1 / factor) - sampling_error &&
               share < moved(prior, factor) + sampling_error;
      };
      Marginal& weight = posterior.marginals[layout.weight(source, target)];
      weight.unknown = is_as_before(weight.positive, 1) && is_as_before(weight.negative, -1);
    }
  }
}

Diagnostics diagnose(const Posterior& posterior, const Settings& settings) {
  Diagnostics worst{.rhat = missing, .effective_samples = missing, .brooks_gelman = missing};
  for (const Marginal& marginal : posterior.marginals) {
    worst.rhat = std::fmax(worst.rhat, marginal.rhat);
    worst.effective_samples = std::fmin(worst.effective_samples, marginal.effective_samples);
    worst.brooks_gelman = std::fmax(worst.brooks_gelman, marginal.brooks_gelman);
  }
  std::vector<Matrix> traces;
  for (const std::size_t parameter : worst_first(posterior.draws, posterior.layout())) {
    if (traces.size() == std::min<std::size_t>(64, posterior.draws.length())) break;
    traces.push_back(posterior.draws.trace(parameter));
  }
  worst.multivariate_brooks_gelman = multivariate_brooks_gelman(traces);
  worst.sets = compare_sets(posterior.draws, posterior.layout(), settings);
  worst.converged =
      settings.stop.accepts({worst.rhat, worst.effective_samples}) && worst.sets.holds();
  return worst;
}

}  // namespace

void summarise(Posterior& posterior, const Model& model, const Settings& settings) {
  posterior.gamma = settings.model.gamma;
  posterior.delta = settings.delta;
  posterior.score = settings.score;
  if (posterior.draws.records.empty()) return;
  posterior.marginals.resize(posterior.layout().size());
#pragma omp parallel for schedule(dynamic, 16)
  for (std::size_t p = 0; p < posterior.marginals.size(); ++p) {
    posterior.marginals[p] = marginal_of(posterior.draws.trace(p), settings);
  }
  mark_unknown_edges(posterior, model);
  if (settings.score == EdgeScore::probability) posterior.beliefs = find_beliefs(posterior, model);
  posterior.diagnostics = diagnose(posterior, settings);
  posterior.clusters = find_clusters(posterior);
}

}  // namespace sigweave::pbtn
