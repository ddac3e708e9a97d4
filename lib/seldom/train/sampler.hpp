#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/matrix.hpp"
#include "base/urn.hpp"
#include "seldom/train/ddn.hpp"
#include "seldom/train/problem.hpp"

namespace sigweave::seldom {

/// States x sources: eq 1, and eq 8 where drugs block their targets' activity.
Matrix source_information(const Problem& problem);

/// Steps 1 and 2 of SELDOM: draws each state's candidates, without replacement, in proportion to
/// their mutual information with it and to the prior. The paper draws as many as the in-degree;
/// the default draws more, for growth to choose among. A given network is every member's.
class Sampler {
 public:
  /// `problem` must outlive this.
  explicit Sampler(const Problem& problem);

  Ddn sample(std::size_t member, std::size_t attempt = 0) const;

 private:
  struct Lot {
    Urn urn;
    std::size_t draws = 0;
    std::size_t first_source = 0;
  };

  const Problem& problem_;
  /// One or two for each state.
  std::vector<std::vector<Lot>> lots_;
  /// A given network's regulators of each state.
  std::vector<std::vector<std::uint32_t>> given_;
};

}  // namespace sigweave::seldom
