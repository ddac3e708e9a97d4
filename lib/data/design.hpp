#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/matrix.hpp"
#include "data/dataset.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {

struct DesignRow {
  /// A dose a treatment of the design.
  std::vector<double> doses;
  double time = 0;
  /// The file's own measurements, a value a signal; empty when it has no `DV:` column.
  std::vector<double> values;
  /// Its place in `Design::lines`, if there are any.
  std::size_t line = 0;
};

/// A design file's cells, other than its `DV:` columns, for the prediction to repeat.
struct DesignText {
  struct Line {
    std::vector<std::string> cells;
    /// Its place in `Design::rows`; none for a row of another cell line.
    std::optional<std::size_t> row;
  };
  std::vector<std::string> header;
  std::vector<Line> lines;
};

/// The conditions and times to predict.
struct Design {
  std::string cell_line;
  /// The training data's treatments in their order, then the new ones. Each new one is an
  /// inhibitor or an overexpression, with targets that are signals or known nodes.
  std::vector<Treatment> treatments;
  /// The training data's.
  std::vector<std::string> signals;
  /// In file order.
  std::vector<DesignRow> rows;
  /// Empty unless the design was read from a file.
  DesignText text;
  std::vector<std::string> notes;
  /// Those of the training data, if they are a panel.
  std::vector<std::string> lines = {};
};

/// The heading of a column of cell lines' names.
inline constexpr const char* line_heading = "ID:CellLine";

/// All of one line's rows, once for each of `lines`; as it is, if there are none.
Design in_each_line(Design design, const std::vector<std::string>& lines);
/// The rows of each line, which may be none; without their text.
std::vector<Design> split_lines(const Design& design);

/// Reads a design against the data that a run was trained on; an absent column is zero. For a
/// panel, rows without a cell line are asked of every line. `facts` gives the targets of new
/// inhibitors, and the run's hidden nodes.
Design read_design(const std::filesystem::path& path, const Dataset& training,
                   const TreatmentFacts& facts = {});
Design parse_design(std::string_view bytes, std::string source, const Dataset& training,
                    const TreatmentFacts& facts = {});

/// A row a sample, with its values, experiment by experiment.
Design design_of(const Dataset& dataset);

/// Each condition, such as "EGF,MEKi=0.5" or "control", at each time. Without conditions or
/// times, the training data's are taken. A name without a dose has its `implied_dose`.
Design design_of(std::span<const std::string> conditions, std::span<const double> times,
                 const Dataset& training, const TreatmentFacts& facts = {});

/// The design as MIDAS, with a `DV:` column a signal. `values` has a row a design row; rows of
/// another cell line get NaN.
std::string format_prediction(const Design& design, const Matrix& values, char separator = ',');
/// The same without `DV:` columns.
std::string format_design(const Design& design, char separator = ',');

/// From `time` on, these doses hold.
struct DoseChange {
  double time = 0;
  std::vector<double> doses;
};

/// One course of treatment. Before its first change every dose is zero.
struct Schedule {
  std::string name;
  /// By increasing time. A negative time is a pre-treatment.
  std::vector<DoseChange> changes;
};

struct Schedules {
  /// As in a Design.
  std::vector<Treatment> treatments;
  /// One, or one for each name in the file's "schedule" column.
  std::vector<Schedule> courses;
  std::vector<std::string> notes;
};

/// Reads a table of times at which doses change. An empty cell keeps the earlier dose.
Schedules read_schedules(const std::filesystem::path& path, const Dataset& training,
                         const TreatmentFacts& facts = {});
Schedules parse_schedules(std::string_view bytes, std::string source, const Dataset& training,
                          const TreatmentFacts& facts = {});

/// Reads "0,5,30" or "FROM:STEP:TO", or a mix; the result is sorted and distinct.
std::vector<double> parse_times(std::string_view text);

}  // namespace sigweave::data
