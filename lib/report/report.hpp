#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "data/dataset.hpp"
#include "data/network.hpp"
#include "evaluate/ranking.hpp"
#include "report/page.hpp"

namespace sigweave::report {

/// What a report says of a run, whatever its method.
struct RunFacts {
  /// The result file's name.
  std::string name;
  data::Dataset data;
  bool partial = false;
  /// Names and values: the settings, then the versions.
  std::vector<std::pair<std::string, std::string>> settings;
  /// Surest first.
  data::Network network;
  /// The sureness from which an edge is called.
  double threshold = 0;
  /// The network scored against a known one.
  std::optional<evaluate::Ranking> truth;
  /// With `truth`: how the called edges fare.
  evaluate::CurvePoint calls;
  /// SELDOM's prior, or its given network.
  data::Network known;

  /// The network with only its called edges.
  data::Network called() const;
};

/// A method's own part of a report.
struct MethodPart {
  /// Such as "SELDOM, 100 members".
  std::string description;
  /// What an edge's score and frequency mean.
  std::string score_meaning;
  std::string frequency_name;
  /// Its verdicts, for the opening.
  Section trust;
  std::vector<Section> sections;
};

/// The whole page: what was found and how far to trust it, the network, then the method's part.
std::string format_report(const RunFacts& run, MethodPart method);

/// `good` from one level of a measure, `fair` from another, and otherwise `poor`.
Verdict grade(double measure, double good, double fair);
std::string percent(double share);

}  // namespace sigweave::report
