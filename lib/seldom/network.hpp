#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/matrix.hpp"
#include "data/network.hpp"
#include "seldom/edge_odds.hpp"
#include "seldom/ensemble.hpp"
#include "seldom/levels.hpp"

namespace sigweave::seldom {

/// Every edge with any evidence, by falling score, and with its `Belief` unless the paper protocol
/// was followed. With a `context`, each edge is weighted by how far it moves its target under that
/// stimulus. Throws InputError for an unknown stimulus.
data::Network infer_network(const Ensemble& ensemble,
                            const std::optional<std::string>& context = std::nullopt);

/// What `infer_network` would give for parts of an ensemble, which must outlive this.
class PartScores {
 public:
  explicit PartScores(const Ensemble& ensemble);

  /// Sources x states.
  struct Scores {
    Matrix score;
    Matrix sureness;
  };
  /// From the members at these places in `Ensemble::members`.
  Scores operator()(std::span<const std::size_t> members) const;

 private:
  PartScores(const Ensemble& ensemble, const Observations& observed);

  const Ensemble& ensemble_;
  Matrix lagged_;
  std::vector<Levels> levels_;
  std::optional<EdgeOdds> odds_;
};

}  // namespace sigweave::seldom
