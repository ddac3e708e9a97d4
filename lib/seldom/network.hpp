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

/// Infers many networks from one ensemble, which must outlive this. What the data alone decide is
/// worked out once.
class NetworkInference {
 public:
  explicit NetworkInference(const Ensemble& ensemble);

  /// As `infer_network`.
  data::Network of_all(const std::optional<std::string>& context = std::nullopt) const;
  /// From the members at these places in `Ensemble::members`, which may repeat.
  data::Network of_part(std::span<const std::size_t> members,
                        const std::optional<std::string>& context = std::nullopt) const;

  /// Sources x states.
  struct Scores {
    Matrix score;
    Matrix sureness;
  };
  /// Only the numbers of `of_part`.
  Scores scores(std::span<const std::size_t> members) const;

 private:
  const Ensemble& ensemble_;
  Observations observed_;
  Matrix lagged_;
  std::vector<Levels> levels_;
  std::optional<EdgeOdds> odds_;
};

}  // namespace sigweave::seldom
