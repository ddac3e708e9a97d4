#include "seldom/predict/borrowing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/statistics.hpp"
#include "seldom/predict/substrates.hpp"

namespace sigweave::seldom {
namespace {

std::vector<char> targets_of(const data::Treatment& drug, const data::Dataset& data) {
  std::vector<char> is_target(data.signals.size());
  for (const std::string& name : drug.targets) {
    if (const auto signal = data::index_of(data.signals, name)) is_target[*signal] = 1;
  }
  return is_target;
}

/// Where drugs are compared: under a few of the data's sets of stimuli, at a few of their times.
Plan backgrounds_of(const data::Dataset& data, const std::vector<data::Treatment>& treatments) {
  static constexpr std::size_t most = 4;
  const auto some_of = [](const auto& all) {
    std::vector<typename std::decay_t<decltype(all)>::value_type> some;
    const std::size_t count = std::min(most, all.size());
    for (std::size_t i = 1; i <= count; ++i)
      some.push_back(*std::next(all.begin(), i * all.size() / count - 1));
    return some;
  };
  std::set<std::vector<double>> stimuli;
  for (const data::Experiment& experiment : data.experiments) {
    std::vector<double> doses(treatments.size());
    for (std::size_t t = 0; t < experiment.doses.size(); ++t)
      doses[t] = treatments[t].is_inhibitor() ? 0 : experiment.doses[t];
    stimuli.insert(std::move(doses));
  }
  std::vector<double> times = data.times();
  std::erase(times, 0);
  Plan plan{treatments};
  for (const std::vector<double>& doses : some_of(stimuli))
    plan.trials.push_back({{{0, doses}}, some_of(times)});
  return plan;
}

/// Rows of the backgrounds x signals: what a drug's full dose does in the first members.
Matrix mean_effect(const Ensemble& ensemble, const Plan& backgrounds, std::size_t drug) {
  constexpr std::size_t enough_members = 30;
  constexpr ode::SolverOptions for_likeness{1e-3};  // three digits tell which drugs are alike
  Plan plan = backgrounds;
  for (Trial trial : backgrounds.trials) {
    trial.schedule.front().doses[drug] = ensemble.frame.cue(drug).largest_dose;
    plan.trials.push_back(std::move(trial));
  }
  const Matrix levels =
      Trajectories(ensemble, plan, enough_members, for_likeness, map_on_threads)
          .summary([](const std::vector<double>& values) { return mean(values); });
  Matrix effect(backgrounds.rows(), levels.columns());
  std::ranges::transform(levels.flat().last(effect.flat().size()), levels.flat(),
                         effect.flat().begin(), std::minus());
  return effect;
}

/// Sums over the rows, with each signal in its standard deviations in the data.
class Comparer {
 public:
  Comparer(const Observations& observed, std::vector<char> is_target)
      : is_target_(std::move(is_target)) {
    for (std::size_t s = 0; s < observed.means.columns(); ++s) {
      const double spread = variance(observed.means.column(s));
      inverse_sds_.push_back(spread > 1e-12 ? 1 / std::sqrt(spread) : 0);
    }
  }

  /// Beside the targets.
  double product(std::span<const double> a, std::span<const double> b) const {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const std::size_t s = i % is_target_.size();
      if (is_target_[s] == 0 && inverse_sds_[s] > 0) sum += a[i] * b[i] * square(inverse_sds_[s]);
    }
    return sum;
  }

  /// The cosine of two effects, plus half the fall of the targets under the second.
  double likeness(std::span<const double> simulated, std::span<const double> tried) const {
    std::vector<double> falls;
    for (std::size_t i = 0; i < tried.size(); ++i) {
      const std::size_t s = i % is_target_.size();
      if (is_target_[s] != 0 && inverse_sds_[s] > 0) falls.push_back(-tried[i] * inverse_sds_[s]);
    }
    const double norms = std::sqrt(product(simulated, simulated) * product(tried, tried));
    return (norms > 0 ? product(simulated, tried) / norms : 0) +
           (falls.empty() ? 0 : mean(falls) / 2);
  }

 private:
  std::vector<char> is_target_;
  std::vector<double> inverse_sds_;
};

}  // namespace

Borrowing::Borrowing(const Ensemble& ensemble, const Experience& experience, const Plan& plan,
                     const Mapper& map)
    : experience_(experience),
      novelty_(ensemble.recipe.prediction.novelty),
      lowest_(ensemble.recipe.readouts.room_below),
      is_target_(experience.tried_drugs().size(), ensemble.frame.signals()) {
  for (const Trial& trial : plan.trials) {
    for (const Dosing& dosing : trial.schedule) {
      for (std::size_t t = 0; t < dosing.doses.size(); ++t) {
        if (dosing.doses[t] > 0 && experience.is_untried(t) && is_target_.rows() > 0) loans_[t];
      }
    }
  }
  if (loans_.empty()) return;
  const Plan backgrounds = backgrounds_of(ensemble.data, plan.treatments);
  std::vector<std::size_t> drugs;
  drugs.reserve(loans_.size());
  for (const auto& [drug, loan] : loans_) drugs.push_back(drug);
  const std::vector<Matrix> simulated = map(
      drugs.size(), [&](std::size_t d) { return mean_effect(ensemble, backgrounds, drugs[d]); });
  if (simulated.empty()) {  // this rank only helps
    loans_.clear();
    return;
  }

  for (std::size_t d = 0; d < is_target_.rows(); ++d)
    std::ranges::copy(targets_of(plan.treatments[experience.tried_drugs()[d]], ensemble.data),
                      is_target_.row(d).begin());
  const Tried tried = tried_effects(experience.situation_of(backgrounds).places);
  learn_fall(ensemble, tried);
  const Recipe::Prediction& recipe = ensemble.recipe.prediction;
  for (auto next = simulated.begin(); auto& [drug, loan] : loans_) {
    const std::span<const double> effect = next++->flat();
    std::vector<double> sizes;
    const Comparer comparer(experience.observed(),
                            targets_of(plan.treatments[drug], ensemble.data));
    for (const Matrix& other : tried.effects) {
      sizes.push_back(comparer.product(other.flat(), other.flat()));
      loan.shares.push_back(std::exp(recipe.likeness * comparer.likeness(effect, other.flat())));
    }
    const double size = std::sqrt(comparer.product(effect, effect) / median(sizes));
    loan.size = size > 0 ? std::min(square(size / recipe.telling_effect), 1.0) : 0;
    loan.substrates = substrate_shares(ensemble, plan.treatments[drug]);
    loan.size = std::max(loan.size, std::ranges::max(loan.substrates));
  }
}

void Borrowing::learn_fall(const Ensemble& ensemble, const Tried& tried) {
  // Least squares, from a start that counts as this much of a substrate with its whole range to
  // fall.
  constexpr double firmness = 0.3;
  double products = firmness * ensemble.recipe.prediction.substrate_fall, squares = firmness;
  for (std::size_t d = 0; d < tried.effects.size(); ++d) {
    const auto shares =
        substrate_shares(ensemble, ensemble.data.treatments[experience_.tried_drugs()[d]]);
    for (std::size_t row = 0; row < tried.levels.rows(); ++row) {
      for (std::size_t s = 0; s < shares.size(); ++s) {
        const double drop = drop_from(tried.levels(row, s)),
                     weight = shares[s] * drop / tried.levels.rows();
        if (is_missing(weight + tried.effects[d](row, s))) continue;
        products += weight * tried.effects[d](row, s);
        squares += weight * shares[s] * drop;
      }
    }
  }
  fall_ = std::clamp(products / squares, 0.0, 1.0);
}

Borrowing::Tried Borrowing::tried_effects(const Places& places) const {
  if (loans_.empty()) return {};
  const std::vector<std::size_t>& drugs = experience_.tried_drugs();
  const std::size_t conditions = places.levels.rows(), rows = places.cells.size();
  Places all{Matrix((drugs.size() + 1) * conditions, places.levels.columns())};
  for (std::size_t d = 0; d <= drugs.size(); ++d) {
    std::ranges::copy(places.levels.flat(),
                      all.levels.flat().begin() + d * places.levels.flat().size());
    for (std::size_t c = 0; d < drugs.size() && c < conditions; ++c)
      all.levels(d * conditions + c, drugs[d]) = 1;
    for (const auto [condition, time] : places.cells)
      all.cells.push_back({d * conditions + condition, time});
  }
  const Matrix surface = experience_.data_at(all).mean;
  std::vector<Matrix> effects(drugs.size(), Matrix(rows, surface.columns()));
  const std::size_t cells = rows * surface.columns();
  for (std::size_t d = 0; d < drugs.size(); ++d) {
    for (std::size_t i = 0; i < cells; ++i)
      effects[d].flat()[i] =
          surface.flat()[d * cells + i] - surface.flat()[drugs.size() * cells + i];
  }
  Matrix levels(rows, surface.columns());
  std::ranges::copy(surface.flat().last(cells), levels.flat().begin());
  return {std::move(levels), std::move(effects)};
}

smooth::Moments Borrowing::at(const Situation& situation, const Tried& tried) const {
  const Matrix zeros(situation.relevance.size(), is_target_.columns());
  smooth::Moments moments{zeros, zeros};
  for (std::size_t row = 0; row < zeros.rows(); ++row) {
    for (const auto& [drug, loan] : loans_) {
      const double given = situation.untried(row, drug) * situation.relevance[row];
      for (std::size_t s = 0; given > 0 && s < zeros.columns(); ++s) {
        const double level = given * experience_.reach(s, situation.places.cells[row].time);
        double sum = 0, squares = 0, shares = 0;
        for (std::size_t d = 0; d < tried.effects.size(); ++d) {
          if (is_target_(d, s) != 0) continue;
          squares += loan.shares[d] * square(tried.effects[d](row, s));
          sum += loan.shares[d] * tried.effects[d](row, s);
          shares += loan.shares[d];
        }
        if (shares == 0) continue;
        const double usual = loan.size * sum / shares;
        const double fall = loan.substrates[s] * fall_ * drop_from(tried.levels(row, s));
        moments.mean(row, s) +=
            level * (fall < 0 ? std::min(fall, fall + (1 - loan.substrates[s]) * usual) : usual);
        moments.variance(row, s) += novelty_ * level * loan.size * squares / shares;
      }
    }
  }
  return moments;
}

}  // namespace sigweave::seldom
