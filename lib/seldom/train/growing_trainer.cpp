#include <algorithm>

#include "base/statistics.hpp"
#include "seldom/site_rules.hpp"
#include "seldom/train/grid_data.hpp"
#include "seldom/train/grid_fit.hpp"
#include "seldom/train/loops.hpp"
#include "seldom/train/prior.hpp"
#include "seldom/train/resolution.hpp"
#include "seldom/train/trainer.hpp"

namespace sigweave::seldom {
namespace {

/// Takes the nodes from their fits, and each of a drug's parameters as the median of those that saw
/// it.
void assemble(ode::Model& model, std::span<const NodeFit> fits) {
  std::vector<ode::Effect> seen;
  for (std::size_t i = 0; i < fits.size(); ++i) {
    model.nodes[i] = fits[i].node();
    seen.append_range(fits[i].effects());
  }
  for (ode::Effect& effect : model.effects) {
    std::vector<double> strengths, affinities, slopes;
    for (const ode::Effect& other : seen) {
      if (!other.acts_like(effect)) continue;
      strengths.push_back(other.strength);
      affinities.push_back(other.curve.affinity);
      slopes.push_back(other.curve.slope);
    }
    if (strengths.empty()) continue;
    effect.strength = median(strengths);
    effect.curve = {median(affinities), median(slopes)};
  }
}

/// In the joint fit, a signal that cannot be fitted to its noise counts for that much less.
ode::Readings over_misfits(ode::Readings readings, const NodeFitter& fitter,
                           std::span<const NodeFit> fits) {
  for (std::size_t i = 0; i < fits.size(); ++i) divide_weights(readings, i, fitter.misfit(fits[i]));
  return readings;
}

ode::Grid driven_by_itself(const Problem& problem, const Draft& draft,
                           const ode::Readings& readings) {
  ode::LaneTable states =
      ode::grid_states(draft.model, draft.grid, readings.initial, ode::Keep::every_step);
  LineParts(problem, draft.grid, readings).follow_lines(draft.model, states);
  return driven_by(states, draft.grid, problem.recipe().grid.model_driven);
}

class GrowingTrainer final : public Trainer {
 public:
  explicit GrowingTrainer(const Problem& problem) : problem_(problem) {
    const ode::Grid coarse = make_grid(problem, recipe_.grid.data_driven);
    data_driven_ = driven_by(interpolate_data(problem, coarse), coarse, recipe_.grid.data_driven);
  }

  /// Grows each node on the data, and fits the whole. Then it grows further on that model's own
  /// trajectories, which are free of noise and known between the samples, and fits again.
  Draft train(const Ddn& ddn) const override {
    const ode::Readings readings = make_readings(problem_, bootstrap_weights(problem_, ddn));
    Draft draft{problem_.blank_model(), {}, make_grid(problem_, recipe_.grid.first)};
    const Candidates candidates = priced(ddn, readings, recipe_.prices.input_again);
    const FitOptions joint_fit{.evaluations = recipe_.search.joint, .rough = recipe_.search.rough};

    const NodeFitter on_data({problem_, data_driven_, readings, draft.model.effects, true});
    std::vector<NodeFit> fits = on_data.start(draft.model, without_twins(priced(ddn, readings, 1)));
    on_data.grow(fits, {first_degree(), settings_.extra_inputs(), recipe_.search.patient_degree});
    on_data.prune(fits);
    open_positive_loops(on_data, fits);
    assemble(draft.model, fits);
    prepare_grid(problem_, draft.model, draft.grid, readings);
    fit_on_grid(problem_, draft.model, draft.grid, over_misfits(readings, on_data, fits),
                joint_fit);

    const ode::Grid simulated = driven_by_itself(problem_, draft, readings);
    const NodeFitter on_model({problem_, simulated, readings, draft.model.effects});
    fits = on_model.start(draft.model, candidates);
    on_model.prune(fits);
    on_model.grow(fits, {settings_.in_degree(), settings_.extra_inputs()});
    open_positive_loops(on_model, fits);
    assemble(draft.model, fits);
    fit_until_faithful(problem_, draft.model, draft.grid, over_misfits(readings, on_model, fits),
                       joint_fit);
    // Without a reduction nothing measures the gains, and each edge counts as the paper's do.
    draft.gains.assign(draft.model.edge_count(), 1);
    return draft;
  }

  /// Prunes each node on the model's trajectories, at a cost proportional to the edges.
  Draft reduce(const Ddn& ddn, Draft draft) const override {
    const ode::Readings readings = make_readings(problem_, bootstrap_weights(problem_, ddn));

    const ode::Grid simulated = driven_by_itself(problem_, draft, readings);
    const NodeFitter on_model({problem_, simulated, readings, draft.model.effects});
    std::vector<NodeFit> fits =
        on_model.start(draft.model, priced(ddn, readings, recipe_.prices.input_again));
    const std::vector<std::vector<double>> gains = on_model.prune(fits);
    // A node that keeps its regulators keeps its parameters, which suit the whole model.
    draft.gains.clear();
    for (std::size_t i = 0; i < fits.size(); ++i) {
      if (gains[i].size() < draft.model.nodes[i].regulators.size())
        draft.model.nodes[i] = fits[i].node();
      draft.gains.append_range(gains[i]);
    }
    fit_until_faithful(problem_, draft.model, draft.grid, over_misfits(readings, on_model, fits),
                       {recipe_.search.polish});
    return draft;
  }

 private:
  /// The last regulator is the dearest to fit and the least often kept, so it waits for the second
  /// growth.
  std::size_t first_degree() const {
    const std::size_t most = settings_.in_degree();
    return most > recipe_.search.patient_degree ? most - 1 : most;
  }

  /// Two sites of a protein share their noise, so on the data each would seem to explain the other.
  Candidates without_twins(Candidates all) const {
    for (std::size_t node = 0; node < all.size(); ++node)
      std::erase_if(all[node],
                    [&](const Candidate& one) { return sites_.share_protein(one.source, node); });
    return all;
  }

  /// With a `share` of the inputs' surcharge.
  Candidates priced(const Ddn& ddn, const ode::Readings& readings, double share) const {
    Candidates all(ddn.candidates.size());
    for (std::size_t node = 0; node < all.size(); ++node) {
      const double affordable = prices_.input_a_reading * count_readings(readings, node);
      for (const std::size_t source : ddn.candidates[node]) {
        const double support = problem_.support(source, node);
        const double extra = share * surcharge(source, affordable);
        const double discount = support * (extra + prices_.prior_discount);
        Candidate edge{.source = source,
                       .price = prices_.edge + extra - discount,
                       .sign = static_cast<int>(problem_.signs(source, node)),
                       .discount = discount};
        all[node].push_back(edge);
        if (source < problem_.frame.states.size() || !problem_.fade) continue;
        edge.price += prices_.fading;
        edge.fades = true;
        all[node].push_back(edge);
      }
    }
    return all;
  }

  double surcharge(std::size_t source, double affordable) const {
    if (source < problem_.frame.states.size()) return 0;
    return std::min(prices_.input, affordable * later_times_);
  }

  const Problem& problem_;
  const Settings& settings_ = problem_.settings;
  const Recipe& recipe_ = problem_.recipe();
  SiteRules sites_{problem_.data, recipe_};
  Recipe::Prices prices_ = problem_.prices();
  double later_times_ =
      std::ranges::count_if(problem_.data.times(), [](double time) { return time > 0; });
  ode::Grid data_driven_;
};

}  // namespace

std::unique_ptr<Trainer> make_growing_trainer(const Problem& problem) {
  return std::make_unique<GrowingTrainer>(problem);
}

}  // namespace sigweave::seldom
