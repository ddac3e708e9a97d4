#include "seldom/train/coordinates.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace sigweave::seldom {
namespace {

template <class Values>
auto array_of(Values& values) {
  return Eigen::ArrayXf::Map(values.data(), static_cast<Eigen::Index>(values.size()));
}

/// The Walsh-Hadamard transform of each column: its own transpose and, over the number of corners,
/// its own inverse.
void hadamard(float* table, std::size_t corners, std::size_t width) {
  for (std::size_t half = width; half < corners * width; half *= 2) {
    for (float* off = table; off < table + corners * width; off += 2 * half) {
#pragma omp simd
      for (std::size_t i = 0; i < half; ++i) {
        const float sum = off[i] + off[half + i];
        off[half + i] = off[i] - off[half + i];
        off[i] = sum;
      }
    }
  }
}

/// A gate's first row is the coordinate of its off corners, and its second that of its on corners.
void tie_corners(float* table, const TruthTable& gate, std::size_t width) {
  for (float* column = table; column < table + width; ++column) {
    const std::array tied{column[0], column[width]};
    for (std::size_t c = 0; c < gate.size(); ++c) column[c * width] = tied[gate[c] ? 1 : 0];
  }
}

/// The transpose of `tie_corners`, or with `average` its inverse.
void gather_corners(float* table, const TruthTable& gate, std::size_t width, bool average) {
  for (float* column = table; column < table + width; ++column) {
    std::array<float, 2> sums{}, counts{};
    for (std::size_t c = 0; c < gate.size(); ++c) {
      sums[gate[c] ? 1 : 0] += std::exchange(column[c * width], 0);
      ++counts[gate[c] ? 1 : 0];
    }
    for (const std::size_t on : {0, 1})
      column[on * width] = sums[on] / (average ? std::max(counts[on], 1.F) : 1);
  }
}

constexpr Range zero_to_one{0, 1};

/// A positive parameter that is held at zero is held at this.
constexpr float nearly_zero = 1e-20;

}  // namespace

Coordinates::Coordinates(const Problem& problem, std::span<const ode::Model> models,
                         std::span<const std::size_t> first_states, const Freedom& freedom)
    : table_(models),
      lower_(table_.values(models)),
      width_(table_.size()),
      centre_(table_.size()),
      precision_(table_.size()),
      parameters_(lower_),
      stretch_(table_.size()) {
  const Recipe::Priors& priors = problem.recipe().priors;
  auto held = array_of(lower_).head(table_.initial(0));
  held = held.max(nearly_zero).log();

  const std::vector<ode::Node>& nodes = models.front().nodes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    weights_.push_back({table_.weight(i, 0), nodes[i].weights.size(),
                        freedom.is_gated(i) ? &freedom.gates[i] : nullptr});
  }
  for (std::size_t m = 0; m < models.size(); ++m) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      set_free(table_.tau(i) + m, {problem.tau, priors.tau});
      if (problem.learns_initial[first_states[m] + i])
        set_free(table_.initial(i) + m, zero_to_one, priors.initial);
      for (std::size_t j = 0; j < nodes[i].regulators.size(); ++j) {
        const ode::Regulator& edge = models[m].nodes[i].regulators[j];
        const CurveLatitude& hill = problem.hills[edge.source - freedom.source_shift];
        set_free(table_.n(i, j) + m, hill.n);
        set_free(table_.k(i, j) + m, hill.k);
        if (edge.fade > 0 && problem.fade) set_free(table_.fade(i, j) + m, *problem.fade);
      }
      set_weights_free(weights_[i], m, priors);
      expect_effects(problem, models[m].nodes[i], {weights_[i].first + m, first_states[m] + i},
                     freedom);
    }
    if (freedom.strengths) set_drugs_free(problem, models[m], m);
  }
  if (!freedom.departs) return;
  const Recipe::Panel& panel = problem.recipe().panel;
  centre_ =
      freedom.anchor != nullptr ? coordinates_of(table_.values({freedom.anchor, 1})) : start();
  array_of(precision_) /= static_cast<float>(panel.departure * panel.departure);
  tails_ = static_cast<float>(panel.freedom);
}

void Coordinates::expect_effects(const Problem& problem, const ode::Node& node, Seat seat,
                                 const Freedom& freedom) {
  const Normal known = problem.recipe().priors.known_effect;
  for (std::size_t j = 0; j < node.regulators.size(); ++j) {
    const std::size_t source = node.regulators[j].source - freedom.source_shift;
    const double support = problem.support(source, seat.state);
    const double sign = problem.signs(source, seat.state);
    if (sign == 0) continue;
    const std::size_t place = seat.first_weight + (table_.width() << j);
    centre_[place] = static_cast<float>(-known.centre * sign * support);  // on = mean - effect
    precision_[place] += static_cast<float>(support / (known.sd * known.sd));
  }
}

void Coordinates::set_drugs_free(const Problem& problem, const ode::Model& model,
                                 std::size_t column) {
  for (std::size_t e = 0; e < model.effects.size(); ++e) {
    if (problem.learns_strengths)
      set_free(table_.strength(e) + column, zero_to_one, problem.prior_of(model.effects[e]));
    const std::optional<CurveLatitude>& curve = problem.dose_curves[model.effects[e].drug];
    if (!curve) continue;
    const auto [half_doses, prior] = curve->k;
    set_free(table_.affinity(e) + column,
             {{1 / half_doses.upper, 1 / half_doses.lower}, {-prior.centre, prior.sd}});
    set_free(table_.slope(e) + column, curve->n);
  }
}

void Coordinates::set_free(std::size_t place, const Latitude& latitude) {
  set_free(place, {std::log(latitude.range.lower), std::log(latitude.range.upper)}, latitude.prior);
}

void Coordinates::set_free(std::size_t place, Range range, Normal prior) {
  lower_[place] = static_cast<float>(range.lower);
  width_[place] = static_cast<float>(range.upper - range.lower);
  const auto sd = static_cast<float>(prior.sd);
  centre_[place] = static_cast<float>(prior.centre);
  precision_[place] = 1 / (sd * sd);
}

void Coordinates::set_weights_free(const Weights& weights, std::size_t model,
                                   const Recipe::Priors& priors) {
  const std::array<Normal, 3> gate_priors{
      {{-priors.gate.centre, priors.gate.sd}, priors.gate, {0, HUGE_VAL}}};
  for (std::size_t c = 0; c < weights.corners; ++c) {
    const std::size_t place = weights.first + c * table_.width() + model;
    if (weights.gate == nullptr) {
      set_free(place, {0, 1}, {0, priors.weight_sd[std::min(std::popcount(c), 3)]});
    } else {
      // Off corners lie under a half and on corners above it, which holds every edge to its sign.
      set_free(place, (*weights.gate)[c] ? Range{0.5, 1} : Range{0, 0.5},
               gate_priors[std::min<std::size_t>(c, 2)]);
    }
  }
}

std::vector<float> Coordinates::coordinates_of(std::vector<float> parameters) const {
  constexpr float edge = 1e-6;  // a parameter on its bound has no finite coordinate
  std::vector<float> point = std::move(parameters);
  auto x = array_of(point);
  auto positive = x.head(table_.initial(0));
  positive = positive.max(nearly_zero).log();
  x = ((x - array_of(lower_)) / array_of(width_).max(edge)).max(edge).min(1 - edge);
  x = (x / (1 - x)).log();
  for (const auto& [first, corners, gate] : weights_) {
    if (gate != nullptr) {
      gather_corners(&point[first], *gate, table_.width(), true);
    } else {
      hadamard(&point[first], corners, table_.width());
      x.segment(first, corners * table_.width()) /= corners;
    }
  }
  return point;
}

std::span<const float> Coordinates::move_to(std::span<const float> point) {
  std::ranges::copy(point, stretch_.begin());
  for (const auto& [first, corners, gate] : weights_) {
    if (gate != nullptr) {
      tie_corners(&stretch_[first], *gate, table_.width());
    } else {
      hadamard(&stretch_[first], corners, table_.width());
    }
  }
  auto share = array_of(stretch_);
  auto value = array_of(parameters_);
  share = (1 + (-share).exp()).inverse();
  value = array_of(lower_) + array_of(width_) * share;
  share = array_of(width_) * share * (1 - share);
  auto positive = value.head(table_.initial(0));
  positive = positive.exp();
  share.head(positive.size()) *= positive;
  return parameters_;
}

void Coordinates::write_to(std::span<ode::Model> models) const {
  table_.for_each(models, [&](std::size_t place, double& parameter) {
    if (width_[place] > 0) parameter = parameters_[place];
  });
}

void Coordinates::pull_back(std::span<const float> point, std::span<const float> loss_scales,
                            std::span<float> slopes, std::span<double> values) const {
  const auto width = static_cast<Eigen::Index>(table_.width());
  const auto rows = static_cast<Eigen::Index>(table_.size()) / width;
  array_of(slopes) *= array_of(stretch_);
  Eigen::ArrayXXf::Map(slopes.data(), width, rows).colwise() *= array_of(loss_scales);
  for (const auto& [first, corners, gate] : weights_) {
    if (gate != nullptr) {
      gather_corners(&slopes[first], *gate, table_.width(), false);
    } else {
      hadamard(&slopes[first], corners, table_.width());
    }
  }
  const auto offset = array_of(point) - array_of(centre_);
  Eigen::ArrayXf penalties = offset.square() * array_of(precision_);
  if (tails_ > 0) {
    array_of(slopes) += 2 * offset * array_of(precision_) * (tails_ + 1) / (tails_ + penalties);
    penalties = (tails_ + 1) * (penalties / tails_).log1p();
  } else {
    array_of(slopes) += 2 * offset * array_of(precision_);
  }
  const Eigen::ArrayXf sums = Eigen::ArrayXXf::Map(penalties.data(), width, rows).rowwise().sum();
  for (std::size_t m = 0; m < values.size(); ++m) values[m] += sums[m];
}

}  // namespace sigweave::seldom
