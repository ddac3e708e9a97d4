#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "seldom/ensemble.hpp"
#include "seldom/guide.hpp"
#include "seldom/smoother.hpp"
#include "smooth/peers.hpp"

namespace sigweave::seldom {

/// Makes the guides of a panel's lines. Those of a single line are empty.
class Guides {
 public:
  /// `lines` must outlive this.
  explicit Guides(std::span<const Ensemble> lines);

  /// For each line, m at the rows of its observations.
  using Mechanisms = std::vector<Matrix>;
  /// A guide a line for each set of mechanisms, made without the experiments of one of the bags.
  std::vector<std::vector<Guide>> operator()(std::span<const Mechanisms> sets,
                                             std::optional<std::size_t> bag = {}) const;

 private:
  /// Each line's values at the rows of the guide, where it has a reading.
  smooth::Tables tables_of(const Mechanisms& values, std::optional<std::size_t> bag) const;

  std::span<const Ensemble> lines_;
  Guide outline_;
  std::vector<Observations> observed_;
  Mechanisms data_;
  /// For each line's experiments, their conditions.
  std::vector<std::vector<std::size_t>> conditions_;
  std::optional<smooth::Peers> peers_;
};

/// The data, and an experiment without readings for each condition that only the guide has.
data::Dataset with_guided_conditions(data::Dataset data, const Guide& guide);

/// Reads a guide's tables at any places: smoothly between its conditions, and straight between its
/// times. Before a line's `first_time`, a `Smoother` moves from a surface of time zero, if there is
/// one, and so does this from 0.
class GuideReader {
 public:
  /// `data` is from `with_guided_conditions`. `guide` must outlive this.
  GuideReader(const Guide& guide, const data::Dataset& data, double first_time);

  /// Cells x signals; zero without a guide.
  Matrix operator()(const Matrix& table, const Places& places) const;

 private:
  const Guide& guide_;
  smooth::Design design_;
  std::size_t signals_;
  double first_time_;
  bool has_start_;
};

}  // namespace sigweave::seldom
