#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "evaluate/differences.hpp"
#include "report/run_facts.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// Each path but `run` may be empty.
struct ReportOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for all.
  std::string cell_line;
  Output out;
  /// A known network, for the ROC and precision-recall curves.
  std::filesystem::path truth;
  bool undirected = false;
  /// The table that `validate` wrote.
  std::filesystem::path validation;
  /// Measurements that the run has not seen.
  std::filesystem::path test;
  /// Experiments to predict, if it has a file or conditions. Its targets serve `test` too.
  DesignInput design;
  /// The signals whose time courses are drawn; empty for all.
  std::vector<std::string> signals;
  /// The readouts by which drugs are ranked.
  std::vector<std::string> lower, raise;
  report::Units units;
  /// At which a panel's edges are said to differ.
  double false_discovery_rate = evaluate::usual_discovery_rate;
};

void write_report(const Context& context, const ReportOptions& options);

}  // namespace sigweave::workflows
