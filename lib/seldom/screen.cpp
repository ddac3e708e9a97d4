#include "seldom/screen.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <span>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "ode/sketch.hpp"
#include "seldom/courses.hpp"
#include "seldom/new_drugs.hpp"
#include "seldom/predict/borrowing.hpp"
#include "seldom/predict/out_of_bag.hpp"

namespace sigweave::seldom {
namespace {

// Regimen 0 is no inhibitor. With n targets, 1 to n are each from the start, and n + 1 to 2 n each
// after the delay, if there is one. Every regimen is the union of two of these; `late` may be 0.
struct Regimen {
  std::size_t early = 0;
  std::size_t late = 0;
};

std::vector<Regimen> regimens_of(const Screen& screen) {
  const std::size_t n = screen.targets.size();
  std::vector<Regimen> regimens;
  for (std::size_t single = 0; single <= (screen.delay ? 2 * n : n); ++single)
    regimens.push_back({single});
  for (std::size_t a = 1; screen.pairs && a <= n; ++a) {
    for (std::size_t b = 1; b <= n; ++b) {
      if (a < b) regimens.push_back({a, b});
      if (a != b && screen.delay) regimens.push_back({a, n + b});
    }
  }
  return regimens;
}

// Whether each state is a readout or has a path to one.
std::vector<bool> upstream_of(const std::vector<Readout>& readouts, const ode::Model& model) {
  std::vector<bool> reached(model.nodes.size());
  std::vector<std::size_t> pending(readouts.size());
  std::ranges::transform(readouts, pending.begin(), &Readout::signal);
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (node >= reached.size() || reached[node]) continue;
    reached[node] = true;
    for (const ode::Regulator& regulator : model.nodes[node].regulators)
      pending.push_back(regulator.source);
  }
  return reached;
}

enum class Pass { sketch, confirm };

class Screener {
 public:
  Screener(const Ensemble& ensemble, const Screen& screen, const Mapper& map)
      : ensemble_(ensemble),
        screen_(screen),
        regimens_(regimens_of(screen)),
        treatments_(ensemble.data.treatments) {
    for (const std::size_t target : screen.targets) {
      const std::string& name = ensemble.frame.states[target];
      treatments_.push_back({name + "i", data::TreatmentKind::inhibitor, {name}});
    }
    if (ensemble.recipe.steps == Protocol::fast) blend_with_data(map);
  }

  // The regimens that `summarise` needs for the chosen ones, in order.
  std::vector<std::size_t> with_singles(std::span<const std::size_t> chosen) const {
    std::set<std::size_t> all{0};
    for (const std::size_t r : chosen) all.insert({r, regimens_[r].early, regimens_[r].late});
    return {all.begin(), all.end()};
  }

  // One row, with the effects of the regimens from `with_singles`. An inhibitor with no path to a
  // readout is not simulated.
  Matrix effects(const Member& member, std::span<const std::size_t> wanted, Pass pass) const {
    const std::vector<bool> upstream = upstream_of(screen_.readouts, member.model);
    const auto is_idle = [&](std::size_t single) {
      return single > 0 && !upstream[target_of(single)];
    };
    std::vector<std::size_t> needed;
    for (const std::size_t r : wanted) {
      if (!is_idle(regimens_[r].early) && !is_idle(regimens_[r].late)) needed.push_back(r);
    }
    const ode::Sketch sketch = sketch_of(
        member, upstream, pass == Pass::sketch ? std::span(needed) : std::span<std::size_t>());
    Matrix levels(1, regimens_.size());
    constexpr std::size_t at_once = 48;  // bounds the memory
    for (std::size_t first = 0; first < needed.size(); first += at_once) {
      measure(sketch, std::span(needed).subspan(first, std::min(at_once, needed.size() - first)),
              levels.flat());
    }
    for (const std::size_t r : wanted) {
      const auto [early, late] = regimens_[r];
      if (is_idle(early) || is_idle(late)) levels(0, r) = levels(0, is_idle(early) ? late : early);
    }
    const double untreated = levels(0, 0);
    for (double& level : levels.flat()) level -= untreated;
    return levels;
  }

  Hit summarise(std::size_t regimen, const std::vector<Matrix>& effects) const {
    const auto [early, late] = regimens_[regimen];
    std::vector<double> effect, excess, first, second;
    for (const Matrix& member : effects) {
      effect.push_back(member(0, regimen));
      excess.push_back(effect.back() - member(0, early) - member(0, late));
      first.push_back(member(0, early));
      second.push_back(member(0, late));
    }
    Hit hit{.delayed = is_delayed(early) || is_delayed(late),
            .effect = spread_of(effect, borrowed_[early] + borrowed_[late]),
            .excess = late > 0 ? spread_of(excess, 0) : Spread{missing, missing, missing},
            .gain = missing};
    if (late > 0)
      hit.gain = hit.effect.estimate - std::max(spread_of(first, borrowed_[early]).estimate,
                                                spread_of(second, borrowed_[late]).estimate);
    (is_delayed(early) ? hit.second : hit.first) = target_of(early);
    if (late > 0) hit.second = target_of(late);
    return hit;
  }

 private:
  Spread spread_of(const std::vector<double>& values, double borrowed) const {
    if (!effect_weight_) return {median(values), quantile(values, 0.05), quantile(values, 0.95)};
    const double estimate = *effect_weight_ * mean(values) + borrowed,
                 shift = estimate - mean(values);
    return {estimate, std::min(quantile(values, 0.05) + shift, estimate),
            std::max(quantile(values, 0.95) + shift, estimate)};
  }

  // What a pair borrows is the sum of what its singles do.
  void blend_with_data(const Mapper& map) {
    const BlendWeights weights = blend_of(ensemble_, map).weights;
    effect_weight_ = weights.effect;
    const Experience experience(ensemble_);
    Trial with_all{{{0, std::vector<double>(ensemble_.data.treatments.size())}}, {}};
    for (const std::size_t target : screen_.targets)
      with_all.schedule[0].doses.push_back(ensemble_.frame.is_unread(target) ? 0 : 1);
    const Borrowing borrowing(ensemble_, experience, {treatments_, {with_all}}, map);
    const auto situation_of = [&](std::size_t single) {
      return experience.situation_of(plan_of({&single, 1}));
    };
    const std::vector<Matrix> tried = borrowing.tried_effects(situation_of(0).places);
    for (std::size_t single = 1; single < borrowed_.size(); ++single)
      add_readouts(borrowing.at(situation_of(single), tried).mean, {&single, 1}, borrowed_);
    for (double& effect : borrowed_) effect *= weights.borrowed;
  }

  bool is_delayed(std::size_t single) const { return single > screen_.targets.size(); }
  std::size_t slot_of(std::size_t single) const { return (single - 1) % screen_.targets.size(); }
  std::size_t target_of(std::size_t single) const { return screen_.targets[slot_of(single)]; }

  Trial trial_of(const Regimen& regimen, const std::vector<double>& condition) const {
    Trial trial{{{0, condition}}, screen_.times};
    trial.schedule.back().doses.resize(treatments_.size());
    for (const std::size_t single : {regimen.early, regimen.late}) {
      if (single == 0) continue;
      if (is_delayed(single)) {
        trial.schedule.push_back({screen_.delay.value_or(0), trial.schedule.back().doses});
      }
      trial.schedule.back().doses[condition.size() + slot_of(single)] = 1;
    }
    return trial;
  }

  // Checked on a sample of the `needed` regimens. Nodes that cannot reach a readout are left idle.
  ode::Sketch sketch_of(const Member& member, const std::vector<bool>& upstream,
                        std::span<const std::size_t> needed) const {
    constexpr double tolerance = 5e-4;  // of a readout's modelled range
    Plan sample{treatments_};
    for (const std::size_t c : ode::sketch_sample(needed.size() * screen_.conditions.size())) {
      sample.trials.push_back(
          trial_of(regimens_[needed[c % needed.size()]], screen_.conditions[c / needed.size()]));
    }
    ode::Model model = with_new_drugs(ensemble_, member, sample);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      if (!upstream[i]) model.nodes[i] = {.tau = 1e9};
    }
    std::vector<double> tolerances(ensemble_.frame.signals(), HUGE_VAL);
    for (const Readout& readout : screen_.readouts) tolerances[readout.signal] = tolerance;
    return {std::move(model), courses_of(ensemble_.data, ensemble_.frame, sample), tolerances};
  }

  // Sets the chosen regimens' mean readouts, each signed by its direction.
  void measure(const ode::Sketch& sketch, std::span<const std::size_t> chosen,
               std::span<double> levels) const {
    const Plan plan = plan_of(chosen);
    const std::optional<Matrix> states = sketch(courses_of(ensemble_.data, ensemble_.frame, plan));
    add_readouts(states.value_or(Matrix(plan.rows(), ensemble_.frame.signals(), missing)), chosen,
                 levels);
  }

  // Trials of one condition stand together, as they want the same solver steps.
  Plan plan_of(std::span<const std::size_t> chosen) const {
    Plan plan{treatments_};
    for (const std::vector<double>& condition : screen_.conditions) {
      for (const std::size_t r : chosen) plan.trials.push_back(trial_of(regimens_[r], condition));
    }
    return plan;
  }

  // `states` has the rows of that plan.
  void add_readouts(const Matrix& states, std::span<const std::size_t> chosen,
                    std::span<double> levels) const {
    const double terms = screen_.conditions.size() * screen_.times.size() * screen_.readouts.size();
    for (std::size_t row = 0; row < states.rows(); ++row) {
      double& level = levels[chosen[row / screen_.times.size() % chosen.size()]];
      for (const auto [signal, direction] : screen_.readouts) {
        const Scale& scale = ensemble_.frame.scales[signal];
        level += direction * (scale.log ? scale.span : 1) * states(row, signal) / terms;
      }
    }
  }

  const Ensemble& ensemble_;
  const Screen& screen_;
  std::vector<Regimen> regimens_;
  std::vector<data::Treatment> treatments_;
  // Unset in the paper protocol.
  std::optional<double> effect_weight_;
  // One a single.
  std::vector<double> borrowed_ =
      std::vector<double>((screen_.delay ? 2 : 1) * screen_.targets.size() + 1);
};

}  // namespace

std::vector<Hit> run_screen(const Ensemble& ensemble, const Screen& screen, const Mapper& map) {
  constexpr std::size_t limit = 100'000'000;
  const std::size_t regimens = regimens_of(screen).size();
  if (regimens * ensemble.members.size() > limit) {
    throw InputError(
        "{} regimens for {} members are over the limit of {} in all; name fewer candidates",
        regimens, ensemble.members.size(), limit);
  }
  const Screener screener(ensemble, screen, map);
  std::vector<Hit> by_regimen(regimens);
  const auto measure = [&](std::span<const std::size_t> chosen, Pass pass, const Mapper& over) {
    const std::vector<std::size_t> wanted = screener.with_singles(chosen);
    const std::vector<Matrix> effects = over(ensemble.members.size(), [&](std::size_t m) {
      return screener.effects(ensemble.members[m], wanted, pass);
    });
    if (effects.empty()) return false;  // this rank only helps
    for (const std::size_t r : chosen) by_regimen[r] = screener.summarise(r, effects);
    return true;
  };
  std::vector<std::size_t> order(regimens - 1);
  std::iota(order.begin(), order.end(), 1);
  if (!measure(order, Pass::sketch, map)) return {};
  const auto rank = [&] {
    std::vector<double> estimates(order.size());
    for (std::size_t i = 0; i < estimates.size(); ++i)
      estimates[i] = by_regimen[i + 1].effect.estimate;
    order = highest_first(estimates);
    for (std::size_t& r : order) ++r;
    return order;
  };
  ode::confirm_leaders(confirmed_hits, rank, [&](std::span<const std::size_t> leaders) {
    measure(leaders, Pass::confirm, map_on_threads);
  });
  std::vector<Hit> hits;
  hits.reserve(order.size());
  for (const std::size_t r : order) hits.push_back(by_regimen[r]);
  return hits;
}

}  // namespace sigweave::seldom
