#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/matrix.hpp"
#include "data/network.hpp"
#include "seldom/ensemble.hpp"

namespace sigweave::seldom {

/// Every edge with any evidence, surest first. With a `context`, each edge is weighted by how
/// far it moves its target under that stimulus. Throws InputError for an unknown stimulus.
data::Network infer_network(const Ensemble& ensemble,
                            const std::optional<std::string>& context = std::nullopt);

/// The scores that `infer_network` would give to parts of an ensemble, which must outlive this.
class PartScores {
 public:
  explicit PartScores(const Ensemble& ensemble);

  /// Sources x states, from the members at these places in `Ensemble::members`.
  Matrix operator()(std::span<const std::size_t> members) const;

 private:
  const Ensemble& ensemble_;
  Matrix lagged_;
};

}  // namespace sigweave::seldom
