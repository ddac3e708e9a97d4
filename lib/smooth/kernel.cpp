#include "smooth/kernel.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/random.hpp"

namespace sigweave::smooth {
namespace {

using Eigen::ArrayXXd;
using Eigen::Index;

constexpr double radial_rate = 0.25;
constexpr double own_rate = 25;

/// exp(-x). Single precision is twice as quick, and its error is far under the least noise.
ArrayXXd decaying(const ArrayXXd& x) {
  constexpr float negligible = 30;
  const Eigen::ArrayXXf values = x.cast<float>().min(negligible);
  return (-values).exp().eval().cast<double>();
}

std::size_t factor_of(std::size_t term, std::size_t kind) {
  return kind == 0 ? term / factors : term % factors;
}

}  // namespace

Points::Points(const std::vector<bool>& is_stimulus, const Matrix& levels,
               std::span<const std::size_t> experiments) {
  const auto count = static_cast<Index>(experiments.size());
  for (Kind& kind : kinds_)
    kind = {std::vector<std::vector<Given>>(is_stimulus.size()), Eigen::ArrayXd::Zero(count)};
  std::vector<std::size_t> uses(is_stimulus.size());
  for (Index point = 0; point < count; ++point) {
    for (std::size_t t = 0; t < is_stimulus.size(); ++t) {
      const double level = levels(experiments[point], t);
      if (level == 0) continue;
      Kind& kind = kinds_[is_stimulus[t] ? 0 : 1];
      kind.given[t].push_back({point, level});
      kind.highest[point] = std::max(kind.highest[point], level);
      ++uses[t];
    }
  }
  only_additive_ = count <= 1 + std::ssize(uses) - std::ranges::count(uses, 0);
}

bool Points::has_term(std::size_t term) const {
  if (term >= own_term) return term == noise_term || !only_additive_;
  const auto has = [&](std::size_t kind) {
    const std::size_t factor = factor_of(term, kind);
    return factor == one ||
           ((factor == additive || !only_additive_) && (kinds_[kind].highest > 0).any());
  };
  return has(0) && has(1);
}

Eigen::ArrayXd Points::Kind::norms(std::span<const double> relevance) const {
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(highest.size());
  for (std::size_t t = 0; t < given.size(); ++t) {
    for (const auto [point, level] : given[t]) sums[point] += relevance[t] * level;
  }
  return sums;
}

ArrayXXd Points::Kind::overlaps(const Kind& others, std::span<const double> relevance) const {
  ArrayXXd sums = ArrayXXd::Zero(highest.size(), others.highest.size());
  for (std::size_t t = 0; t < given.size(); ++t) {
    for (const auto [j, v] : others.given[t]) {
      for (const auto [i, u] : given[t]) sums(i, j) += relevance[t] * std::min(u, v);
    }
  }
  return sums;
}

ArrayXXd Points::Kind::distances(const Kind& others, std::span<const double> relevance,
                                 const ArrayXXd& overlaps) const {
  ArrayXXd sums = (-2 * overlaps).colwise() + norms(relevance);
  sums.rowwise() += others.norms(relevance).transpose();
  return sums;
}

Eigen::MatrixXd Points::diagonal(std::span<const double> relevance) const {
  Eigen::ArrayXXd terms = ArrayXXd::Ones(size(), noise_term);
  for (const std::size_t kind : {0, 1}) {
    const Eigen::ArrayXd norms = kinds_[kind].norms(relevance);
    for (std::size_t term = 0; term < own_term; ++term) {
      if (factor_of(term, kind) == additive) terms.col(term) *= norms;
      if (factor_of(term, kind) == any) terms.col(term) *= kinds_[kind].highest;
    }
  }
  return terms;
}

Products::Products(const Points& rows, const Points& columns, std::span<const double> relevance)
    : rows_(rows) {
  const std::vector<double> ones(relevance.size(), 1);
  ArrayXXd gaps = ArrayXXd::Zero(rows.size(), columns.size());
  for (const std::size_t kind : {0, 1}) {
    const Points::Kind &down = rows.kinds_[kind], &across = columns.kinds_[kind];
    std::array<ArrayXXd, factors>& own = factors_[kind];
    own[one].setOnes(rows.size(), columns.size());
    if ((down.highest == 0).all() && (across.highest == 0).all())
      continue;  // no term needs the others
    own[additive] = down.overlaps(across, relevance);
    own[any] = down.highest.replicate(1, columns.size())
                   .min(across.highest.transpose().replicate(rows.size(), 1));
    own[radial] = decaying(radial_rate * down.distances(across, relevance, own[additive]));
    gaps += down.distances(across, ones, down.overlaps(across, ones));
  }
  for (std::size_t term = 0; term < noise_term; ++term) {
    if (rows.has_term(term)) terms_.push_back(term);
  }
  products_.resize(rows.size() * columns.size(), std::ssize(terms_));
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    auto product = ArrayXXd::Map(&products_(0, j), rows.size(), columns.size());
    if (terms_[j] == own_term) {
      product = decaying(own_rate * gaps);
    } else {
      product = factors_[0][factor_of(terms_[j], 0)] * factors_[1][factor_of(terms_[j], 1)];
    }
  }
}

Eigen::MatrixXd Products::kernel(std::span<const double> weights) const {
  Eigen::VectorXd used(terms_.size());
  for (std::size_t j = 0; j < terms_.size(); ++j) used[j] = weights[terms_[j]];
  Eigen::MatrixXd sum(rows_.size(), products_.rows() / rows_.size());
  Eigen::VectorXd::Map(sum.data(), sum.size()).noalias() = products_ * used;
  return sum;
}

Eigen::MatrixXd Products::used(const Weights& weights, std::size_t signal,
                               std::size_t modes) const {
  return Eigen::MatrixXd::Map(&weights.terms(signal * modes, 0), term_count,
                              static_cast<Index>(modes))(terms_, Eigen::all);
}

Eigen::VectorXd Products::by_weights(const Eigen::MatrixXd& by_kernel) const {
  return products_.transpose() * Eigen::VectorXd::Map(by_kernel.data(), by_kernel.size());
}

void Products::add_by_relevance(const Eigen::MatrixXd& by_terms,
                                std::span<double> by_relevance) const {
  const Index size = rows_.size();
  for (const std::size_t kind : {0, 1}) {
    if ((rows_.kinds_[kind].highest == 0).all()) continue;
    const auto by_factor = [&](Factor factor) {
      ArrayXXd sum = ArrayXXd::Zero(size, size);
      for (std::size_t j = 0; j < terms_.size(); ++j) {
        if (terms_[j] == own_term || factor_of(terms_[j], kind) != factor) continue;
        sum += ArrayXXd::Map(&by_terms(0, j), size, size) *
               factors_[1 - kind][factor_of(terms_[j], 1 - kind)];
      }
      return sum;
    };
    // distance(i, j) = additive(i, i) + additive(j, j) - 2 additive(i, j)
    const ArrayXXd by_distance = -radial_rate * by_factor(radial) * factors_[kind][radial];
    Eigen::MatrixXd by_additive = by_factor(additive) - 2 * by_distance;
    by_additive.diagonal() += 2 * by_distance.rowwise().sum().matrix();
    for (std::size_t t = 0; t < by_relevance.size(); ++t) {
      const std::vector<Points::Given>& given = rows_.kinds_[kind].given[t];
      for (const auto [j, v] : given) {
        for (const auto [i, u] : given) by_relevance[t] += by_additive(i, j) * std::min(u, v);
      }
    }
  }
}

void add_noise(Eigen::Ref<Eigen::MatrixXd> kernel, std::span<const double> weights,
               const Eigen::VectorXd& inverse_counts) {
  constexpr double least_noise = 1e-4;  // keeps the kernel well conditioned on exact data
  kernel.diagonal().array() += (weights[noise_term] + least_noise) * inverse_counts.array();
}

Eigen::VectorXd Block::values(const Outputs& outputs, std::size_t row) const {
  Eigen::VectorXd own(points.size());
  for (Index e = 0; e < own.size(); ++e) own[e] = outputs.values(row, experiments[e]);
  return own;
}

Eigen::VectorXd Block::inverse_counts(const Outputs& outputs, std::size_t signal) const {
  constexpr double no_reading = 1e-8;
  Eigen::VectorXd own(points.size());
  for (Index e = 0; e < own.size(); ++e)
    own[e] = 1 / std::max(outputs.counts(signal, experiments[e]), no_reading);
  return own;
}

std::vector<Block> blocks_of(const Design& design) {
  constexpr std::size_t most_experiments = 128;
  std::vector<std::size_t> order(design.levels.rows());
  std::iota(order.begin(), order.end(), 0);
  Random(0).shuffle(order);
  const std::size_t count = (order.size() + most_experiments - 1) / most_experiments;
  std::vector<Block> blocks;
  for (std::size_t b = 0; b < count; ++b) {
    std::vector<std::size_t> dealt;
    for (std::size_t i = b; i < order.size(); i += count) dealt.push_back(order[i]);
    Points points(design.is_stimulus, design.levels, dealt);
    blocks.push_back({std::move(dealt), std::move(points)});
  }
  return blocks;
}

}  // namespace sigweave::smooth
