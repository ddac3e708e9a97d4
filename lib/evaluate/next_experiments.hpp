#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"

/// Which experiments would tell an ensemble's members, or a posterior's samples, apart.
namespace sigweave::evaluate {

/// Each candidate takes a members x members matrix.
inline constexpr std::size_t candidate_limit = 10000;
/// The most members or samples that are asked, since the work grows with the cube of their number.
inline constexpr std::size_t panel_size = 100;

/// The experiments not yet run, among these: each of the data's combinations of stimuli, alone and
/// with each of its inhibitors, and with a new inhibitor of each protein in `nodes` that has none.
/// They have the data's treatments first, and a sample without values at each of `times`. With
/// `pairs`, every two of those inhibitors are tried together as well. A panel has them in each
/// line.
data::Dataset untried_experiments(const data::Dataset& data, std::span<const std::string> nodes,
                                  std::vector<double> times, bool pairs = false);

/// From the members' predictions of one experiment (a row a member, a column a reading, in units of
/// its noise): the members x members products of their deviations from the mean, over members - 1.
/// A reading that some member cannot predict is left out.
Matrix disagreement(const Array2<float>& predictions);

struct Suggestion {
  std::size_t candidate = 0;
  /// What its readings would tell, in bits, taking the predictions as jointly Gaussian:
  /// log2 det(I + disagreement) / 2.
  double information = 0;
  /// What they would add to those of the batch so far; NaN outside the batch.
  double added = 0;
};

/// The batch, picked greedily by the information added, and then the rest by their own.
/// Candidates with an empty matrix come last, without figures.
std::vector<Suggestion> rank_experiments(std::span<const Matrix> disagreements, std::size_t batch);

}  // namespace sigweave::evaluate
