#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dataset.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

/// What to leave out. A name or time that the file lacks is an InputError.
struct Exclusions {
  std::vector<std::string> signals;
  /// Every row that has the treatment, and its column.
  std::vector<std::string> treatments;
  /// Whole experiments, as "EGF,MEKi" or "control". Their time-zero rows still serve others.
  std::vector<std::string> conditions;
  std::vector<double> times;
  /// Rows by an ID column, as "well=A1". Rows whose ID:type is "blank" are always left out.
  std::vector<std::string> rows;
};

struct ReadOptions {
  /// Needed when the file holds several.
  std::string cell_line;
  TreatmentFacts facts;
  /// `--signals`; empty if the names say all that is known.
  std::filesystem::path signal_table;
  Exclusions exclude;
  /// Divide each sample by its median ratio to the signals' medians.
  bool correct_loading = false;
  /// The ID column that names each row's batch, to remove batch effects; empty for none.
  std::string batch_column;
  /// Makes a near match a note rather than an error: for commands that use no targets.
  bool allow_near_matches = false;
};

struct Reading {
  /// Has at least one signal and one experiment.
  Dataset dataset;
  /// What was assumed or left out, a sentence each.
  std::vector<std::string> notes;
};

/// Reads MIDAS, or a wide or long table. Any fault is an InputError that names its place.
Reading read_midas(const std::filesystem::path& path, const ReadOptions& options = {});
Reading parse_midas(std::string_view bytes, std::string source, const ReadOptions& options = {});

/// Every cell line of the files, as `join_lines` joins them. A file that names no line takes its
/// own name. A rule must fit one line at least.
Reading read_panel(std::span<const std::filesystem::path> paths, const ReadOptions& options = {});

/// A shared baseline is written once, so that the text reads back as the same data.
std::string format_midas(const Dataset& dataset, char separator = ',');

}  // namespace sigweave::data
