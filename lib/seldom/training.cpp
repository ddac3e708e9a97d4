#include "seldom/training.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/threads.hpp"
#include "seldom/train/assessment.hpp"
#include "seldom/train/sampler.hpp"
#include "seldom/train/trainer.hpp"

namespace sigweave::seldom {
namespace {

std::unique_ptr<Trainer> make_trainer(const Problem& problem) {
  if (problem.settings.recipe.steps == Protocol::paper) return make_paper_trainer(problem);
  return problem.settings.network ? make_gated_trainer(problem) : make_growing_trainer(problem);
}

/// The gain of each edge of `whole` in a reduction of it; 0 for those that it dropped.
std::vector<double> gains_in(const Draft& reduced, const ode::Model& whole) {
  std::vector<double> gains;
  auto next = reduced.gains.begin();
  for (std::size_t i = 0; i < whole.nodes.size(); ++i) {
    for (const ode::Regulator& edge : whole.nodes[i].regulators) {
      const auto& kept = reduced.model.nodes[i].regulators;
      gains.push_back(std::ranges::count(kept, edge.source, &ode::Regulator::source) > 0 ? *next++
                                                                                         : 0);
    }
  }
  return gains;
}

}  // namespace

struct Training::Pipeline {
  Pipeline(data::Dataset data, Settings settings) : problem(std::move(data), std::move(settings)) {}

  Problem problem;
  Sampler sampler{problem};
  std::unique_ptr<Trainer> trainer = make_trainer(problem);
};

Training::Training(data::Dataset data, Settings settings)
    : pipeline_(std::make_unique<Pipeline>(std::move(data), std::move(settings))) {}
Training::~Training() = default;
Training::Training(Training&&) noexcept = default;

Ddn Training::sample(std::size_t member) const { return pipeline_->sampler.sample(member); }

Member Training::train(const Ddn& ddn) const {
  const auto& [problem, sampler, trainer] = *pipeline_;
  Draft draft = trainer->train(ddn);
  std::optional<Assessment> verdict = assess(problem, draft.model);
  if (!verdict) throw std::runtime_error("CVODE could not integrate a trained model");
  Member member{.index = ddn.member,
                .unreduced_rmse = verdict->rmse,
                .unreduced_edges = draft.model.edge_count()};
  if (problem.settings.reduce) {
    // A reduction that CVODE does not confirm is undone.
    Draft reduced = trainer->reduce(ddn, draft);
    if (const auto after = assess(problem, reduced.model); after && after->aic <= verdict->aic) {
      draft = std::move(reduced);
      verdict = after;
    } else if (problem.settings.recipe.steps == Protocol::fast) {
      draft.gains = gains_in(reduced, draft.model);
    }
  }
  member.model = std::move(draft.model);
  member.gains = std::move(draft.gains);
  member.rmse = verdict->rmse;
  member.aic = verdict->aic;
  return member;
}

const Frame& Training::frame() const { return pipeline_->problem.frame; }

Ensemble Training::ensemble(std::vector<Member> members) const {
  const Problem& problem = pipeline_->problem;
  return {problem.settings.recipe, problem.data, problem.frame, std::move(members),
          problem.settings.network.has_value()};
}

Ensemble train_ensemble(const Training& training, std::size_t count) {
  return training.ensemble(
      on_threads(count, [&](std::size_t m) { return training.train(training.sample(m)); }));
}

}  // namespace sigweave::seldom
