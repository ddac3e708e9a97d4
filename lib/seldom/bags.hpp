#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "data/dataset.hpp"
#include "seldom/settings.hpp"

namespace sigweave::seldom {

/// Experiments that some members are not trained on, and so predict honestly.
struct Bag {
  /// One an experiment.
  std::vector<bool> left_out;
  /// If they are all the experiments with one drug, that treatment; otherwise -1. The other
  /// experiments then still have every treatment.
  int drug = -1;

  bool operator==(const Bag&) const = default;
};

/// The folds of experiments, then the drugs among those that are `targeted`. The control is in
/// none.
std::vector<Bag> make_bags(const data::Dataset& data, const std::vector<bool>& targeted,
                           const Settings& settings);

/// A member's place in `bags`, or -1 if it is trained on everything.
int bag_of(std::size_t member, const std::vector<Bag>& bags, const Recipe::Sampling& recipe);

}  // namespace sigweave::seldom
