#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/midas.hpp"
#include "data/sheet.hpp"

namespace sigweave::data {

struct LineRows {
  /// Empty if the sheet names none.
  std::string name;
  std::vector<const Row*> rows;
};

/// In order of first appearance.
std::vector<LineRows> rows_by_line(const Sheet& sheet);

/// What the readers of a panel's lines share.
struct PanelContext {
  /// Those of all the lines, which each then has; or none, if they have the same.
  std::vector<std::string> signals;
  /// For each rule of the `Exclusions`: why it fits no line yet, or "" once it has.
  std::map<std::string, std::string> misfits;
};

/// Without a `panel`, a rule that does not fit is an InputError.
Reading read_line(const Sheet& sheet, LineRows line, const ReadOptions& options,
                  PanelContext* panel = nullptr);

}  // namespace sigweave::data
