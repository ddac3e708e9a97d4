#pragma once

#include <span>
#include <vector>

#include "pbtn/dice.hpp"
#include "pbtn/model.hpp"

namespace sigweave::pbtn {

/// A proposal for a target's row, with the log of its prior ratio times its Hastings ratio.
struct RoleChange {
  std::vector<float> row;
  double log_ratio = 0;
};

/// Makes the target a receptor or, if it is one, draws a row for it. `favour` adds to the log odds
/// that a node which starts on is a receptor.
RoleChange other_role(const Model& model, std::span<const float> parameters, std::size_t target,
                      double favour, Dice& dice);

}  // namespace sigweave::pbtn
