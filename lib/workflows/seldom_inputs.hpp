#pragma once

#include <filesystem>
#include <string_view>

#include "seldom/forecast.hpp"
#include "workflows/context.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::workflows {

/// What the commands that train SELDOM ensembles take.
struct SeldomInputs {
  DataInput data;
  /// Empty for none.
  std::filesystem::path prior;
  std::filesystem::path network;
  seldom::Protocol protocol = seldom::Protocol::fast;
  /// Changes to the protocol's recipe, each NAME=VALUE.
  std::vector<std::string> changes;
  /// Its prior, network and recipe are filled from the above.
  seldom::Settings settings;
};

struct SeldomProblem {
  data::Dataset data;
  seldom::Settings settings;
};

/// Reads the files on the root, logs what was assumed, and gives the result to every rank.
SeldomProblem read_seldom_inputs(const Context& context, const SeldomInputs& inputs);

/// Says how the data enter the model: their scale, outliers, and any hidden or empty states.
void log_frame(Log& log, const data::Dataset& data, const seldom::Frame& frame);

/// Spreads a forecast's members over all ranks and threads.
seldom::Mapper mapper_over(const cluster::Communicator& world);

/// Reads "INPUT=LOW,HIGH".
seldom::DoseSeries parse_dose_series(std::string_view text);

}  // namespace sigweave::workflows
