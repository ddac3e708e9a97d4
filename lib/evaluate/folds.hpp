#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/dataset.hpp"

namespace sigweave::evaluate {

enum class LeaveOut {
  inhibitor,     ///< each in turn, with all its experiments; in a panel, another in each line
  experiment,    ///< each in turn
  combinations,  ///< the experiments with several treatments, shuffled into folds (5 by default)
  pairs,         ///< all experiments with several inhibitors at once
  doses,         ///< each treatment's inner doses, dealt to the folds in turn (2 by default)
};

/// The experiments that one round of cross-validation holds back.
struct Fold {
  std::string name;
  std::vector<bool> is_held_out;
  /// In a panel, a name for each line that it takes from: "MEKi in BT20".
  std::vector<std::string> parts = {};
};

struct Folds {
  std::vector<Fold> usable;
  /// The names of those that no model could predict: they hold a treatment that the rest never
  /// apply and that is not an inhibitor of known nodes, or they leave nothing to train on. For
  /// combinations, pairs and doses, the experiments that stay so that no treatment is new.
  std::vector<std::string> unusable;
};

/// `nodes` are the names that a model has states for. Combinations and doses get at most `count`
/// folds, which must be positive.
Folds folds_of(const data::Dataset& data, LeaveOut unit, std::span<const std::string> nodes,
               std::optional<std::size_t> count = std::nullopt);

/// A panel's folds, with their `parts`. They take only from `line`, if there is one, and leave each
/// line an experiment.
std::vector<Fold> by_line(std::vector<Fold> folds, const data::Dataset& panel,
                          std::optional<std::size_t> line);

struct Split {
  /// Without the inhibitors that only the test set has.
  data::Dataset training;
  /// Those inhibitors come last, with a full dose of 1. A time-zero baseline that the training
  /// set shares is left out.
  data::Dataset test;
};

Split split(const data::Dataset& data, const Fold& fold);

}  // namespace sigweave::evaluate
