#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "data/dataset.hpp"
#include "data/network.hpp"
#include "evaluate/network_score.hpp"
#include "report/judgement.hpp"

namespace sigweave::report {

/// For the axes. A data file has none, so each may be empty.
struct Units {
  std::string time, dose, signal;
};

/// A run's network against a known one.
struct Truth {
  evaluate::Ranking ranking;
  /// How the called edges fare.
  evaluate::CurvePoint calls;
  evaluate::CallOutcomes outcomes;
};

/// What a report says of a run, whatever its method.
struct RunFacts {
  /// The result file, as the user named it.
  std::filesystem::path path;
  data::Dataset data;
  /// Whether `data` are one line of a panel.
  bool is_line = false;
  bool partial = false;
  /// False for the result of another release.
  bool resumable = true;
  /// Names and values: the settings, then the versions.
  std::vector<std::pair<std::string, std::string>> settings;
  /// Surest first.
  data::Network network;
  /// The sureness from which an edge is called.
  double threshold = 0;
  /// The run's prior, or if `is_given` the network that it was held to.
  data::Network known;
  bool is_given = false;
  std::optional<Truth> truth;
  Units units;

  bool is_called(const data::Edge& edge) const { return edge.sureness() >= threshold; }
  /// Whether it is called, or a near miss.
  bool is_near(const data::Edge& edge) const { return edge.sureness() >= 0.4 * threshold; }
  /// The network with only its called edges.
  data::Network called() const;
  bool has_prior() const { return !is_given && !known.edges.empty(); }
  bool in_prior(const data::Edge& edge) const;
  /// Whether it is called, and would not be from the data alone.
  bool rests_on_prior(const data::Edge& edge) const;

  /// "sigweave NAME RUN.h5 OPTIONS".
  std::string command(std::string_view name, std::string_view options = {}) const;
  /// The command for the report of one line of a panel.
  std::string line_report(const std::string& line) const;
  /// To go on with the run under these options, which `advice` explains.
  Step extend(std::string advice, const std::string& options) const;
  /// To choose the next experiments.
  Step plan_experiments(std::string_view reason) const;
};

}  // namespace sigweave::report
