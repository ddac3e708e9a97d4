#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ode/simulate.hpp"
#include "optimize/hill_climbing.hpp"
#include "optimize/scatter_search.hpp"
#include "seldom/train/assessment.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/resolution.hpp"
#include "seldom/train/trainer.hpp"

namespace sigweave::seldom {
namespace {

/// Eq 5 for one network: its parameters as a point in a box, and F by CVODE.
class Estimation {
 public:
  Estimation(const Problem& problem, ode::Model model)
      : problem_(problem), model_(std::move(model)) {
    visit(model_, [&](double& value, Range range, bool log) {
      const auto coordinate = [&](double x) { return log ? std::log(x) : x; };
      bounds_.lower.push_back(coordinate(range.lower));
      bounds_.upper.push_back(coordinate(range.upper));
      start_.push_back(std::clamp(coordinate(value), bounds_.lower.back(), bounds_.upper.back()));
    });
  }

  const optimize::Bounds& bounds() const { return bounds_; }
  const std::vector<double>& start() const { return start_; }

  ode::Model model_at(std::span<const double> point) const {
    ode::Model model = model_;
    auto next = point.begin();
    visit(model, [&](double& value, Range /*range*/, bool log) {
      value = log ? std::exp(*next++) : *next++;
    });
    return model;
  }

  optimize::Objective objective() const {
    return [this](std::span<const double> point) {
      const auto states = ode::simulate(model_at(point), problem_.courses, {.tolerance = 1e-5});
      if (!states) return optimize::rejected;
      const std::vector<double> errors = squared_errors(problem_.observed, *states);
      return std::accumulate(errors.begin(), errors.end(), 0.0);
    };
  }

 private:
  template <class Visit>
  void visit(ode::Model& model, Visit each) const {
    constexpr Range unit{0, 1};
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      ode::Node& node = model.nodes[i];
      each(node.tau, problem_.tau, true);
      if (problem_.learns_initial[i]) each(node.initial, unit, false);
      for (double& weight : node.weights) each(weight, unit, false);
      for (ode::Regulator& regulator : node.regulators) {
        each(regulator.n, problem_.recipe().priors.n_range, false);
        each(regulator.k, problem_.recipe().priors.k_range, true);
      }
    }
  }

  const Problem& problem_;
  ode::Model model_;
  optimize::Bounds bounds_;
  std::vector<double> start_;
};

/// A model with its F.
struct Fitted {
  ode::Model model;
  double error;
};

/// A departure from the paper, made only if the recipe gives it evaluations: goes on downhill by
/// F's gradient on a grid. That levels off far sooner than the paper's searches, which have no
/// gradient.
class Descent {
 public:
  explicit Descent(const Problem& problem)
      : problem_(problem),
        grid_(make_grid(problem, problem.recipe().grid.first)),
        readings_(make_readings(problem, std::vector<double>(problem.courses.size(), 1))) {
    // F weighs all signals alike. At this weight the priors of `fit_on_grid` hardly count.
    constexpr float heavy = 1e4;
    ode::LaneTable& weights = readings_.weights;
    std::replace_if(
        weights(0, 0), weights(weights.rows(), 0), [](float weight) { return weight > 0; }, heavy);
  }

  /// CVODE decides whether the result is better.
  Fitted improve(Fitted start, std::size_t evaluations) {
    if (evaluations == 0) return start;
    ode::Model model = start.model;
    fit_until_faithful(problem_, model, grid_, readings_, {evaluations, {.strengths = false}});
    const Estimation estimation(problem_, model);
    const double error = estimation.objective()(estimation.start());
    return error < start.error ? Fitted{std::move(model), error} : std::move(start);
  }

 private:
  const Problem& problem_;
  ode::Grid grid_;
  ode::Readings readings_;
};

Draft unweighted(ode::Model model) {
  std::vector<double> gains(model.edge_count(), 1);
  return {std::move(model), std::move(gains)};
}

class PaperTrainer final : public Trainer {
 public:
  explicit PaperTrainer(const Problem& problem) : problem_(problem) {}

  Draft train(const Ddn& ddn) const override {
    ode::Model model = problem_.blank_model();
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      for (const std::size_t source : ddn.candidates[i])
        ode::add_regulator(model.nodes[i], {source});
    }
    const Estimation estimation(problem_, std::move(model));
    Random random = random_for(problem_, ddn, Draw::search);
    const optimize::Minimum best = optimize::scatter_search(
        estimation.objective(), estimation.bounds(), random,
        {.max_evaluations = problem_.settings.evaluations, .start = estimation.start()});
    const Fitted found{estimation.model_at(best.x), best.value};
    return unweighted(Descent(problem_).improve(found, problem_.recipe().search.finish).model);
  }

  /// Algorithm 1. The edges share one search's budget, and each has a share of a descent's.
  Draft reduce(const Ddn& ddn, Draft trained) const override {
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (std::size_t i = 0; i < ddn.candidates.size(); ++i) {
      for (const std::size_t source : ddn.candidates[i]) edges.emplace_back(source, i);
    }
    random_for(problem_, ddn, Draw::reduction).shuffle(edges);

    ode::Model model = std::move(trained.model);
    const Estimation whole(problem_, model);
    double aic = paper_aic(problem_, model, whole.objective()(whole.start()));
    constexpr std::size_t refits_a_descent = 20;
    Descent descent(problem_);
    for (const auto& [source, target] : edges) {
      ode::Model simpler = model;
      ode::Node& node = simpler.nodes[target];
      const auto edge = std::ranges::find(node.regulators, source, &ode::Regulator::source);
      ode::remove_regulator(node, static_cast<std::size_t>(edge - node.regulators.begin()));
      const Estimation estimation(problem_, simpler);
      const optimize::Minimum best =
          optimize::climb(estimation.objective(), estimation.bounds(), estimation.start(),
                          {.max_evaluations = 1 + problem_.settings.evaluations / edges.size()});
      Fitted refitted = descent.improve({estimation.model_at(best.x), best.value},
                                        problem_.recipe().search.finish / refits_a_descent);
      if (const double after = paper_aic(problem_, simpler, refitted.error); after < aic) {
        aic = after;
        model = std::move(refitted.model);
      }
    }
    return unweighted(std::move(model));
  }

 private:
  const Problem& problem_;
};

}  // namespace

std::unique_ptr<Trainer> make_paper_trainer(const Problem& problem) {
  return std::make_unique<PaperTrainer>(problem);
}

}  // namespace sigweave::seldom
