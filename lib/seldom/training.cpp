#include "seldom/training.hpp"

#include <algorithm>
#include <utility>

#include "base/threads.hpp"
#include "seldom/new_drugs.hpp"
#include "seldom/panel.hpp"
#include "seldom/predict/out_of_bag.hpp"
#include "seldom/train/assessment.hpp"
#include "seldom/train/line_fit.hpp"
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
      const auto is_edge = [&](const ode::Regulator& other) {
        return other.source == edge.source && (other.fade > 0) == (edge.fade > 0);
      };
      gains.push_back(std::ranges::any_of(kept, is_edge) ? *next++ : 0);
    }
  }
  return gains;
}

/// Empty if CVODE cannot integrate the trained model.
std::optional<Member> try_member(const Problem& problem, const Trainer& trainer, const Ddn& ddn) {
  const std::vector<double> weights = in_bag(problem, ddn);
  const auto judge = [&](Draft& draft) {
    if (ddn.bag >= 0 && problem.learns_strengths)
      treat_as_new(draft.model, problem.frame.bags[ddn.bag].drug);
    return assess(problem, draft.model, weights);
  };
  Draft draft = trainer.train(ddn);
  std::optional<Assessment> verdict = judge(draft);
  if (!verdict) return std::nullopt;
  Member member{.index = ddn.member,
                .unreduced_rmse = verdict->rmse,
                .unreduced_edges = draft.model.edge_count(),
                .bag = ddn.bag};
  if (problem.settings.reduce) {
    // A reduction that CVODE does not confirm is undone.
    Draft reduced = trainer.reduce(ddn, draft);
    if (const auto after = judge(reduced); after && after->aic <= verdict->aic) {
      draft = std::move(reduced);
      verdict = after;
    } else if (problem.recipe().steps == Protocol::fast) {
      draft.gains = gains_in(reduced, draft.model);
    }
  }
  member.model = std::move(draft.model);
  member.gains = std::move(draft.gains);
  member.rmse = verdict->rmse;
  member.aic = verdict->aic;
  return member;
}

}  // namespace

struct Training::Pipeline {
  Pipeline(data::Dataset data, Settings settings) : problem(std::move(data), std::move(settings)) {}

  Problem problem;
  Sampler sampler{problem};
  std::unique_ptr<Trainer> trainer = make_trainer(problem);
  LineFitter fit_lines{problem};
};

Training::Training(data::Dataset data, Settings settings)
    : pipeline_(std::make_unique<Pipeline>(std::move(data), std::move(settings))) {}
Training::~Training() = default;
Training::Training(Training&&) noexcept = default;

Ddn Training::sample(std::size_t member) const { return pipeline_->sampler.sample(member); }

Member Training::train(const Ddn& first) const {
  constexpr std::size_t most_attempts = 8;
  const auto& [problem, sampler, trainer, fit_lines] = *pipeline_;
  for (Ddn ddn = first; ddn.attempt < most_attempts;
       ddn = sampler.sample(ddn.member, ddn.attempt + 1)) {
    if (auto member = try_member(problem, *trainer, ddn)) {
      fit_lines(ddn, *member);
      return std::move(*member);
    }
  }
  // A model without edges has a closed form, which no solver fails on.
  Member blank{.index = first.member,
               .model = problem.blank_model(),
               .rmse = HUGE_VAL,
               .aic = HUGE_VAL,
               .unreduced_rmse = HUGE_VAL};
  blank.lines = std::vector(problem.data.lines.size(), blank);
  return blank;
}

const Frame& Training::frame() const { return pipeline_->problem.frame; }

Ensemble Training::ensemble(std::vector<Member> members) const {
  const Problem& problem = pipeline_->problem;
  return {problem.settings.recipe,
          problem.data,
          problem.frame,
          std::move(members),
          problem.settings.network.has_value(),
          {},
          {},
          problem.settings.network.value_or(problem.settings.prior)};
}

Ensemble train_ensemble(const Training& training, std::size_t count) {
  Ensemble ensemble = training.ensemble(
      on_threads(count, [&](std::size_t m) { return training.train(training.sample(m)); }));
  if (ensemble.recipe.steps == Protocol::fast)
    ensemble.set_blends(learn_blends(split_lines(ensemble)));
  return ensemble;
}

}  // namespace sigweave::seldom
