#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "data/design.hpp"
#include "data/midas.hpp"
#include "data/network.hpp"
#include "data/prior.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// DATA, and the options that say how to read it.
struct DataInput {
  std::filesystem::path path;
  data::ReadOptions options;
  /// Reads every cell line, of `more_paths` too.
  bool panel = false;
  std::vector<std::filesystem::path> more_paths = {};
};

/// "8 signals, 12 experiments, 7 times".
std::string describe_size(const data::Dataset& dataset);

/// Reads the data, and logs their size, each drug's targets and what was assumed. `known_nodes`
/// are unmeasured nodes that may be targets, such as those of `--network`.
data::Dataset load_data(Log& log, const DataInput& input,
                        std::span<const std::string> known_nodes = {});

/// Reads a data file, or the data in a result file, for a command that fits nothing to them.
data::Reading look_at_data(DataInput input);

/// "acts on AKT", or that it has no measured target and what follows from that.
std::string describe_targets(const data::Treatment& treatment, std::span<const std::string> signals,
                             std::span<const std::string> known_nodes);

/// Lets `--target` name the unmeasured proteins of a prior, if there is one.
DataInput with_prior_names(DataInput input, const data::PriorFile& prior);

/// Matches `--prior` to these nodes of a model of `data`, and logs how much of it was used.
data::Network load_prior(Log& log, const data::PriorFile& file, std::span<const std::string> nodes,
                         const data::Dataset& data);

/// What to predict: a design file, or else conditions and times.
struct DesignInput {
  std::filesystem::path path;
  /// "EGF,MEKi=0.5"; none means the training data's.
  std::vector<std::string> conditions;
  /// Empty means the training data's.
  std::vector<double> times;
  /// The targets of new inhibitors.
  data::TreatmentFacts facts;
};

/// Reads or builds the design, and logs its notes. `known_nodes` are the run's hidden nodes.
data::Design load_design(Log& log, const DesignInput& input, const data::Dataset& training,
                         std::span<const std::string> known_nodes = {});

}  // namespace sigweave::workflows
