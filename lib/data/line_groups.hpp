#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/table.hpp"

namespace sigweave::data {

/// A column of a table of cell lines, such as a subtype or a gene's status.
struct Trait {
  std::string name;
  /// Each line's group, in its first spelling; empty where it is unknown.
  std::vector<std::string> groups;
};

/// From a table with a row a cell line, and a column a trait. Other lines' rows are passed over.
/// Throws InputError for a line with two rows, and if the table names none of `lines`.
std::vector<Trait> read_traits(const std::filesystem::path& path,
                               std::span<const std::string> lines);

}  // namespace sigweave::data
