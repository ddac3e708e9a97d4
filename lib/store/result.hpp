#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "store/group.hpp"
#include "store/identity.hpp"

// The part of a result file that both methods share. docs/result-file.md gives the layout.

namespace sigweave::store {

/// Rises when a reader of the old layout would misread the new one.
inline constexpr int format_version = 2;

struct Header {
  Identity identity;
  /// Whether the run stopped before it had done what was asked.
  bool partial = false;
  /// Of the libraries that did the work. HDF5's is added on writing.
  std::vector<NamedValue> versions;
};

/// An open result file.
struct Result {
  Header header;
  Group root;
};

/// Writes the method's own tables.
using Fill = std::function<void(const Group& root)>;

/// Throws InputError for a file that is missing, foreign, damaged or of a later format.
Result open_result(const std::filesystem::path& path);

/// Where an unfinished run keeps its work.
std::filesystem::path journal_path(const std::filesystem::path& result);

}  // namespace sigweave::store
