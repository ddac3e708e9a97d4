#include "pbtn/beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"

namespace sigweave::pbtn {
namespace {

/// The share of the data in which a node is on. A hidden one counts as half on where it is free.
double mean_state(const Problem& problem, std::size_t node) {
  double sum = 0, count = 0;
  for (const Array2<Reading>& readings : problem.readings) {
    for (std::size_t k = 0; k < problem.series(); ++k) {
      // A held node has no reading.
      const double state = readings(node, k) + static_cast<float>(problem.held(node, k));
      sum += state;
      if (state != 0 || problem.kinds[node] == NodeKind::hidden) ++count;
    }
  }
  return count > 0 ? (1 + sum / count) / 2 : 0.5;
}

/// The edge's probability, with each sample reweighted to the prior of an edge that is not known.
double evidence_of(const Posterior& posterior, const Model& model, std::size_t source,
                   std::size_t target) {
  const std::size_t index = model.layout().weight(source, target);
  const auto log_importance = [&](const Record& record) {
    const double weight = record.parameters[index];
    if (model.is_receptor(record.parameters, target)) return 0.0;
    return model.log_prior_of_unknown_edge(weight) -
           model.log_prior_of_weight(source, target, weight);
  };
  const std::vector<Record>& records = posterior.draws.records;
  const double most = log_importance(*std::ranges::max_element(records, {}, log_importance));
  double held = 0, total = 0;
  for (const Record& record : records) {
    const double importance = std::exp(log_importance(record) - most);
    total += importance;
    if (std::abs(record.parameters[index]) > posterior.delta) held += importance;
  }
  return held / total;
}

/// For each source, and each sample that holds its edge: the rise in the target's chance of being
/// on as the source comes on, with the other nodes at their means.
std::vector<std::vector<double>> effects_on(const Posterior& posterior, std::size_t target,
                                            std::span<const double> means) {
  const Layout layout = posterior.layout();
  std::vector<std::vector<double>> effects(layout.nodes);
  for (const Record& record : posterior.draws.records) {
    const float* weights = &record.parameters[layout.weight(0, target)];
    const double drive = std::inner_product(means.begin(), means.end(), weights,
                                            double{record.parameters[layout.basal(target)]});
    for (std::size_t source = 0; source < layout.nodes; ++source) {
      if (std::abs(weights[source]) <= posterior.delta) continue;
      const double off = drive - weights[source] * means[source];
      effects[source].push_back(logistic(posterior.gamma * (off + weights[source])) -
                                logistic(posterior.gamma * off));
    }
  }
  return effects;
}

}  // namespace

std::vector<data::Belief> find_beliefs(const Posterior& posterior, const Model& model) {
  const Layout& layout = model.layout();
  std::vector<double> means(layout.nodes);
  for (std::size_t i = 0; i < layout.nodes; ++i) means[i] = mean_state(model.problem(), i);
  std::vector<data::Belief> beliefs(layout.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t target = 0; target < layout.targets; ++target) {
    const auto effects = effects_on(posterior, target, means);
    for (std::size_t source = 0; source < layout.nodes; ++source) {
      const auto effect_at = [&](double share) {
        return effects[source].empty() ? missing : quantile(effects[source], share);
      };
      const double probability = posterior.marginals[layout.weight(source, target)].probability();
      const bool known = model.is_known(source, target);
      beliefs[layout.weight(source, target)] = {
          .probability = probability,
          .evidence = known ? evidence_of(posterior, model, source, target) : probability,
          .effect = effect_at(0.5),
          .effect_lower = effect_at(0.025),
          .effect_upper = effect_at(0.975),
          .in_prior = known};
    }
  }
  return beliefs;
}

}  // namespace sigweave::pbtn
