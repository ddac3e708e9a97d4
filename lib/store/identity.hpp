#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/version.hpp"
#include "data/dataset.hpp"
#include "data/network.hpp"

namespace sigweave::store {

struct NamedValue {
  std::string name;
  std::string value;
};

/// All that decides a run's numbers. Only runs of one identity can be resumed or merged.
struct Identity {
  /// The command: "seldom" or "pbtn".
  std::string method;
  data::Dataset data;
  /// Under their options' names, with every default resolved. The run's length is not among them.
  std::vector<NamedValue> settings;
  /// SELDOM's given network, or else the prior: the ends, sign, score and gate of each edge.
  std::vector<data::Edge> known_edges = {};
  std::string program_version{version()};

  /// A setting's value; empty if there is no such setting.
  std::string setting(std::string_view name) const;
};

/// The first way in which `now` departs from `before`: "seed is 2, not 1".
std::optional<std::string> difference(const Identity& before, const Identity& now);

}  // namespace sigweave::store
