#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/output.hpp"
#include "data/network.hpp"
#include "seldom/ensemble.hpp"
#include "store/result.hpp"
#include "workflows/context.hpp"

namespace sigweave::workflows {

struct NetworkOptions {
  std::filesystem::path run;
  /// The line of a panel; empty for none.
  std::string cell_line;
  Output out;
  /// A stimulus.
  std::optional<std::string> context;
  /// One cluster of D-PBTN's samples, counting from 1.
  std::optional<std::size_t> cluster;
  /// Without these, formats with scores hold every edge, and SIF and DOT the called ones.
  std::optional<double> min_score;
  std::optional<double> min_probability;
  std::optional<std::size_t> top;
  bool called = false;
};

struct InferredNetwork {
  /// By falling score.
  data::Network network;
  /// The sureness from which the method calls an edge.
  double threshold = 0;
};

InferredNetwork infer_network(const store::Result& result, const NetworkOptions& options);

InferredNetwork infer_seldom_network(const seldom::Ensemble& ensemble,
                                     const std::optional<std::string>& context = std::nullopt);

/// Says how many edges are called, and how many of those to doubt.
void log_calls(Log& log, const data::Network& network, double threshold);

void run_network(const Context& context, const NetworkOptions& options);

}  // namespace sigweave::workflows
