#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/grid_fit.hpp"
#include "seldom/train/prior.hpp"
#include "seldom/train/resolution.hpp"
#include "seldom/train/trainer.hpp"

namespace sigweave::seldom {
namespace {

/// Hidden states have no data to grow on, so the whole model is fitted from random starts, and
/// the better ones are taken further.
class GatedTrainer final : public Trainer {
 public:
  explicit GatedTrainer(const Problem& problem)
      : problem_(problem),
        grid_(make_grid(problem, problem.recipe().grid.first_given)),
        gates_(truth_tables(problem)) {}

  Draft train(const Ddn& ddn) const override {
    const ode::Readings readings = make_readings(problem_, in_bag(problem_, ddn));
    Random random = random_for(problem_, ddn, Draw::search);
    const Recipe::Search& budgets = problem_.recipe().search;
    std::vector<Attempt> starts(budgets.starts);
    std::vector<Attempt*> leaders;
    for (Attempt& start : starts) {
      start.model = random_model(ddn, random);
      leaders.push_back(&start);
    }
    for (std::size_t evaluations = budgets.start; leaders.size() > 1; evaluations *= 2) {
      fit_on_grid(
          problem_, leaders, race_grid(evaluations / budgets.start), readings,
          {evaluations, {.gates = gates_}, evaluations == budgets.start ? budgets.rough : 0});
      std::ranges::stable_sort(leaders, {}, &Attempt::cost);
      leaders.resize(leaders.size() / 2);
    }
    ode::Model& model = leaders.front()->model;
    ode::Grid grid = grid_;
    fit_until_faithful(problem_, model, grid, readings, {budgets.finish, {.gates = gates_}});
    return {model, gains_of(model, readings)};
  }

  /// The network is a constraint: every edge stays.
  Draft reduce(const Ddn& /*ddn*/, Draft trained) const override { return trained; }

 private:
  /// With many sampling times, a coarser grid tells the poor starts from the good.
  ode::Grid race_grid(std::size_t effort) const {
    const Recipe::Grid& recipe = problem_.recipe().grid;
    const std::size_t intervals = grid_.intervals.size() - 1;
    return make_grid(problem_, std::clamp<std::size_t>(effort * recipe.first_race / intervals, 1,
                                                       recipe.first_given));
  }

  /// Nearly Boolean weights and quick hidden nodes, so that a stimulus reaches the readouts.
  ode::Model random_model(const Ddn& ddn, Random& random) const {
    ode::Model model = problem_.blank_model();
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      ode::Node& node = model.nodes[i];
      for (const std::size_t source : ddn.candidates[i]) {
        ode::Regulator edge = problem_.new_edge(source);
        edge.n *= random.uniform(0.7, 1.7);
        edge.k *= random.uniform(0.4, 1.1);
        ode::add_regulator(node, edge);
      }
      for (std::size_t c = 0; c < node.weights.size(); ++c) {
        node.weights[c] = gates_[i].empty() ? random.uniform(0.1, 0.9) : gates_[i][c] ? 0.97 : 0.03;
      }
      node.tau = problem_.tau.lower *
                 std::pow(problem_.tau.upper / problem_.tau.lower, random.uniform(0.05, 0.4));
      node.initial = random.uniform(0.02, 0.3);
    }
    return model;
  }

  /// The share of the fit that is lost when an edge's H is held at a half, without refitting.
  std::vector<double> gains_of(const ode::Model& model, const ode::Readings& readings) const {
    const double loss = ode::grid_loss(model, grid_, readings);
    std::vector<double> gains;
    ode::Model cut = model;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      for (std::size_t j = 0; j < model.nodes[i].regulators.size(); ++j) {
        ode::remove_regulator(cut.nodes[i], j, 0.5);
        const double worse = ode::grid_loss(cut, grid_, readings);
        gains.push_back(worse > loss ? 1 - loss / worse : 0);
        cut.nodes[i] = model.nodes[i];
      }
    }
    return gains;
  }

  const Problem& problem_;
  ode::Grid grid_;
  std::vector<TruthTable> gates_;
};

}  // namespace

std::unique_ptr<Trainer> make_gated_trainer(const Problem& problem) {
  return std::make_unique<GatedTrainer>(problem);
}

}  // namespace sigweave::seldom
