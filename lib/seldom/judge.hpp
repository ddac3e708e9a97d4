#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/statistics.hpp"
#include "data/network.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/network.hpp"

namespace sigweave::seldom {

struct MemberScores {
  /// Of the members' plain median, as in the paper.
  double rmse = missing;
  /// Missing without a true network.
  double aupr = missing;
};

/// Scores any choice of a run's members, each of which is simulated once.
class Judge {
 public:
  /// `ensemble` must outlive this. `test` has the run's treatments first.
  Judge(const Ensemble& ensemble, data::Dataset test, bool log2,
        std::optional<data::Network> truth);

  /// `chosen` are places among the members, and may repeat.
  MemberScores operator()(std::span<const std::size_t> chosen) const;

 private:
  Matrix predict(std::span<const std::size_t> chosen) const;

  const Ensemble& ensemble_;
  data::Dataset test_;
  data::Dataset shape_;
  Matrix measured_;
  bool log2_;
  std::optional<data::Network> truth_;
  /// Only with a truth.
  std::optional<NetworkInference> inference_;
  std::vector<Matrix> runs_;
};

}  // namespace sigweave::seldom
