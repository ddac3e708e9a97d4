#include "seldom/screen.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "ode/sketch.hpp"
#include "seldom/advice/data_screen.hpp"
#include "seldom/advice/member_screen.hpp"

namespace sigweave::seldom {
namespace {

/// The members' central 90%, moved from `centre` to the estimate, and widened by a normal doubt.
Spread spread_of(const std::vector<double>& values, double centre, double estimate, double doubt) {
  constexpr double normal_95th = 1.644854;
  const auto reach = [&](double gap) {
    return std::hypot(std::max(gap, 0.0), normal_95th * doubt);
  };
  return {estimate, estimate - reach(centre - quantile(values, 0.05)),
          estimate + reach(quantile(values, 0.95) - centre)};
}

/// Adds 1 to the `best` largest values' counts. Those that tie for the last places share them.
void count_best(std::span<const double> values, std::size_t best, std::span<double> counts) {
  std::vector<double> leading(std::min(best, values.size()));
  std::ranges::partial_sort_copy(values, leading, std::greater());
  const double last = leading.back();
  const double share = static_cast<double>(std::ranges::count(leading, last)) /
                       static_cast<double>(std::ranges::count(values, last));
  for (std::size_t i = 0; i < values.size(); ++i)
    counts[i] += values[i] > last ? 1 : values[i] == last ? share : 0;
}

/// The hits so far, by regimen.
class Tally {
 public:
  Tally(const Ensemble& ensemble, const Regimens& regimens, const Mapper& map)
      : regimens_(regimens),
        hits_(regimens.size()),
        doubts_(regimens.size()),
        deviations_(ensemble.members.size(), regimens.size()) {
    const std::vector<Readout>& readouts = regimens.screen().readouts;
    for (const auto [signal, direction] : readouts) {
      const Scale& scale = ensemble.frame.scales[signal];
      spans_.push_back(scale.span);
      weights_.push_back(direction * (scale.log ? scale.span : 1) / readouts.size());
    }
    if (ensemble.recipe.steps == Protocol::fast) data_ = screen_with_data(ensemble, regimens, map);
  }

  /// From each member's `member_changes`. A pair comes after its singles.
  void enter(std::size_t regimen, const std::vector<Matrix>& changes) {
    const auto [early, late] = regimens_[regimen];
    const std::vector<double> effects = effects_of(regimen, changes);
    Hit& hit =
        hits_[regimen] = {.delayed = regimens_.is_delayed(early) || regimens_.is_delayed(late),
                          .excess = {missing, missing, missing},
                          .gain = missing};
    (regimens_.is_delayed(early) ? hit.second : hit.first) = regimens_.candidate_of(early);
    double estimate = 0;
    for (std::size_t k = 0; k < spans_.size(); ++k) {
      const double change = change_of(regimen, k, changes);
      hit.changes.push_back(spans_[k] * change);
      estimate += weights_[k] * change;
    }
    const double centre = data_ ? mean(effects) : median(effects);
    doubts_[regimen] = doubt_of(regimen, effects);
    hit.effect = spread_of(effects, centre, data_ ? estimate : centre, doubts_[regimen]);
    for (std::size_t m = 0; m < effects.size(); ++m)
      deviations_(m, regimen) =
          is_missing(effects[m]) ? 0 : static_cast<float>(effects[m] - centre);
    if (late > 0) compare_with_singles(regimen, effects, changes);
  }

  /// The regimens but 0, the largest effect first.
  std::vector<std::size_t> ranking() const {
    std::vector<double> estimates;
    for (const Hit& hit : std::span(hits_).subspan(1)) estimates.push_back(hit.effect.estimate);
    std::vector<std::size_t> order = highest_first(estimates);
    for (std::size_t& r : order) ++r;
    return order;
  }

  std::vector<Hit> hits() const {
    const std::vector<double> chance = chances();
    std::vector<Hit> ranked;
    for (const std::size_t r : ranking()) ranked.emplace_back(hits_[r]).chance = chance[r - 1];
    return ranked;
  }

 private:
  /// One a member.
  std::vector<double> effects_of(std::size_t regimen, const std::vector<Matrix>& changes) const {
    std::vector<double> effects(changes.size());
    std::ranges::transform(changes, effects.begin(), [&](const Matrix& member) {
      return std::inner_product(weights_.begin(), weights_.end(), member.row(regimen).begin(), 0.0);
    });
    return effects;
  }

  /// In model units. The paper protocol's is the members' median.
  double change_of(std::size_t regimen, std::size_t readout,
                   const std::vector<Matrix>& changes) const {
    const std::size_t part = data_ ? regimens_.tried_part(regimen) : 0;
    std::vector<double> added(changes.size());
    std::ranges::transform(changes, added.begin(), [&](const Matrix& member) {
      return member(regimen, readout) - member(part, readout);
    });
    if (!data_) return median(added);
    return data_->known(regimen, readout) + (part == regimen ? 0 : data_->weight * mean(added));
  }

  /// The standard deviation of an effect, beyond the members' own.
  double doubt_of(std::size_t regimen, const std::vector<double>& effects) const {
    if (!data_) return 0;
    const auto [early, late] = regimens_[regimen];
    const bool is_tried = regimens_.tried_part(regimen) == regimen;
    if (!is_tried && late > 0) return std::hypot(doubts_[early], doubts_[late]);
    double doubt = 0;
    for (std::size_t k = 0; k < weights_.size(); ++k)
      doubt += std::abs(weights_[k]) * data_->doubt(regimen, k);
    return is_tried ? std::sqrt(std::fmax(square(doubt) - std::fmax(variance(effects), 0), 0))
                    : doubt;
  }

  void compare_with_singles(std::size_t pair, std::vector<double> excesses,
                            const std::vector<Matrix>& changes) {
    const auto [early, late] = regimens_[pair];
    Hit& hit = hits_[pair];
    hit.second = regimens_.candidate_of(late);
    for (const std::size_t single : {early, late})
      std::ranges::transform(excesses, effects_of(single, changes), excesses.begin(), std::minus());
    const double first = hits_[early].effect.estimate, second = hits_[late].effect.estimate;
    const double centre = data_ ? mean(excesses) : median(excesses);
    const double unexplained =
        square(doubts_[pair]) - square(doubts_[early]) - square(doubts_[late]);
    hit.excess = spread_of(excesses, centre, data_ ? hit.effect.estimate - first - second : centre,
                           std::sqrt(std::fmax(unexplained, 0)));
    hit.gain = hit.effect.estimate - std::max(first, second);
  }

  /// For the regimens but 0. In each draw the effects stray as one member's do, and by the doubt of
  /// their tried parts, which goes together for regimens that share a drug. What a new inhibitor
  /// might do beside blocking its target is left out: it would only favour the least known.
  std::vector<double> chances() const {
    const std::size_t members = deviations_.rows(), draws = (999 / members + 1) * members;
    std::vector<std::size_t> parts(hits_.size());
    for (std::size_t r = 0; r < parts.size(); ++r) parts[r] = regimens_.tried_part(r);
    std::vector<double> counts(hits_.size() - 1), values(counts), errors(hits_.size());
    std::vector<double> normals(regimens_.treatments().size());
    for (std::size_t draw = 0; draw < draws; ++draw) {
      Random random(0, draw);
      for (double& normal : normals) normal = random.normal();
      for (std::size_t r = 1; r < hits_.size(); ++r) {
        const auto [early, late] = regimens_[r];
        if (parts[r] != r) {
          errors[r] = errors[parts[r]];
        } else if (late == 0) {
          errors[r] = doubts_[r] * normals[regimens_.treatment_of(r)];
        } else if (const double both = std::hypot(doubts_[early], doubts_[late]); both > 0) {
          errors[r] = doubts_[r] * (errors[early] + errors[late]) / both;
        }
        const double value = hits_[r].effect.estimate + deviations_(draw % members, r) + errors[r];
        values[r - 1] = is_missing(value) ? -HUGE_VAL : value;
      }
      count_best(values, regimens_.screen().best, counts);
    }
    for (double& count : counts) count /= static_cast<double>(draws);
    return counts;
  }

  const Regimens& regimens_;
  /// For each readout: a model unit in the link's units, and in the effect.
  std::vector<double> spans_, weights_;
  /// Unset in the paper protocol.
  std::optional<DataScreen> data_;
  std::vector<Hit> hits_;
  std::vector<double> doubts_;
  /// Members x regimens: each effect less the members' centre.
  Array2<float> deviations_;
};

void check_size(const Ensemble& ensemble, const Screen& screen) {
  constexpr double limit = 1e8;
  const auto n = static_cast<double>(screen.candidates.size());
  const double regimens =
      (screen.delay ? 2 : 1) * n + (screen.pairs ? n * (n - 1) / 2 : 0) * (screen.delay ? 3 : 1);
  if (regimens * ensemble.members.size() * screen.readouts.size() > limit) {
    throw InputError(
        "{:.0f} regimens for {} members and {} readouts are over the limit of {:.0f} in all; name "
        "fewer candidates",
        regimens, ensemble.members.size(), screen.readouts.size(), limit);
  }
}

}  // namespace

std::vector<Hit> run_screen(const Ensemble& ensemble, const Screen& screen, const Mapper& map) {
  if (screen.candidates.empty()) return {};
  check_size(ensemble, screen);
  const Regimens regimens(ensemble.data, screen);
  Tally tally(ensemble, regimens, map);
  const auto measure = [&](std::span<const std::size_t> chosen, Pass pass, const Mapper& over) {
    const std::vector<std::size_t> wanted = regimens.with_singles(chosen);
    const std::vector<Matrix> changes = over(ensemble.members.size(), [&](std::size_t m) {
      return member_changes(ensemble, ensemble.members[m], regimens, wanted, pass);
    });
    if (changes.empty()) return false;  // this rank only helps
    for (const std::size_t r : std::span(wanted).subspan(1)) tally.enter(r, changes);
    return true;
  };
  std::vector<std::size_t> all(regimens.size());
  std::iota(all.begin(), all.end(), 0);
  if (!measure(all, Pass::sketch, map)) return {};
  ode::confirm_leaders(
      confirmed_hits, [&] { return tally.ranking(); },
      [&](std::span<const std::size_t> leaders) {
        measure(leaders, Pass::confirm, map_on_threads);
      });
  return tally.hits();
}

}  // namespace sigweave::seldom
