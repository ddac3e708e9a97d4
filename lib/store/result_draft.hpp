#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/file.hpp"
#include "store/result.hpp"

namespace sigweave::store {

/// A result file that is being written. It leaves no trace unless it is published.
class ResultDraft {
 public:
  ResultDraft(const std::filesystem::path& path, const Identity& identity);

  /// No group that was opened from it may be held at `publish`.
  const Group& root() const { return root_.value(); }
  /// Adds the rest of the `Header`, closes the file and gives it its name.
  void publish(bool partial, std::vector<NamedValue> versions);

 private:
  Draft draft_;
  std::optional<Group> root_;
};

}  // namespace sigweave::store
