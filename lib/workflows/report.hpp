#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "report/run_facts.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// Each path but `run` may be empty.
struct ReportOptions {
  std::filesystem::path run;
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
  report::Units units;
};

void write_report(const Context& context, const ReportOptions& options);

}  // namespace sigweave::workflows
