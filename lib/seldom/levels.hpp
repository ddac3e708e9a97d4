#pragma once

#include <array>
#include <vector>

#include "seldom/ensemble.hpp"
#include "seldom/observations.hpp"

// Where the data hold the sources, which is where a member's nodes are read.
namespace sigweave::seldom {

struct Levels {
  /// A few quantiles stand for a source's spread.
  std::array<double, 5> typical{};
  double lowest = 0;
  double highest = 1;
};

/// One a source, over the chosen experiments. A hidden state's are spread over [0, 1].
std::vector<Levels> source_levels(const Ensemble& ensemble, const Observations& observed,
                                  const std::vector<bool>& chosen);
std::vector<Levels> source_levels(const Ensemble& ensemble, const Observations& observed);
std::vector<Levels> source_levels(const Ensemble& ensemble);

/// Each regulator's H, averaged over its typical levels.
std::vector<double> mean_hills(const ode::Node& node, const std::vector<Levels>& levels);

/// Sets the H of each regulator that reads `source` to what it is at this level. False if none
/// does.
bool hold_source(std::vector<double>& hills, const ode::Node& node, std::size_t source,
                 double level);

/// How far B moves as the source rises through its levels, with the others at their mean H.
double effect_of(const ode::Node& node, const std::vector<Levels>& levels, std::size_t source);

}  // namespace sigweave::seldom
