#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "data/network.hpp"

// Names as CellNOptR can read them.
namespace sigweave::data {

/// CellNOptR finds a cell line's column only if its name is letters, digits and underscores.
std::string portable_cell_line(std::string_view name);
/// But for letter case and that spelling.
bool same_cell_line(std::string_view a, std::string_view b);

/// CellNOptR splits a line of SIF at blanks, and heeds quotes and #. A name with those is written
/// with underscores, and a comment without blanks keeps the true one: `#name:AKT_(75)=AKT%20(75)`.
class SifNames {
 public:
  explicit SifNames(const Network& network);

  const std::string& written(const std::string& name) const;
  std::string comments() const;
  /// The written name and the true one, if the line is such a comment.
  static std::optional<std::pair<std::string, std::string>> read_comment(std::string_view line);

 private:
  std::map<std::string, std::string> changed_;
};

}  // namespace sigweave::data
