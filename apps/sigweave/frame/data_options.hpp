#pragma once

#include "frame/options.hpp"
#include "workflows/inputs.hpp"

namespace sigweave::app {

/// The argument DATA, and the options that every command that reads it shares.
void declare_data(Options& options, workflows::DataInput& input);

/// `--panel`, and the further data files that it takes. It follows the argument DATA.
void declare_panel(Options& options, workflows::DataInput& input);

/// `--cell-line`, for a command that reads a result file. `otherwise` is what a panel gives without
/// it.
void declare_cell_line(Options& options, std::string& name, std::string_view otherwise = "");

/// The options of `declare_data` without the argument, for a command that names the file in its own
/// way.
void declare_reading(Options& options, data::ReadOptions& reading);

/// `--target` and the options on a table's columns alone, for a command that reads a result file.
void declare_targets(Options& options, data::TreatmentFacts& facts);

/// `--condition` and `--times`.
void declare_conditions(Options& options, workflows::DesignInput& input);

}  // namespace sigweave::app
