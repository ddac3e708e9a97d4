#pragma once

#include <filesystem>

#include "data/text.hpp"
#include "seldom/panel.hpp"
#include "store/result.hpp"
#include "workflows/log.hpp"

namespace sigweave::workflows {

/// For an argument that may be either a result or a table.
inline bool is_run(const std::filesystem::path& path) {
  return data::extension_of(path) == ".h5" || data::extension_of(path) == ".hdf5";
}

/// Opens a result of either method, and says so if it is partial.
inline store::Result open_run(Log& log, const std::filesystem::path& path) {
  store::Result result = store::open_result(path);
  if (result.header.partial)
    log.warn("{} is a partial result; --resume finishes it", path.string());
  return result;
}

/// What designs are read against, given the first of `store::read_lines`: the run's data, or a
/// named line's with the conditions of the others.
inline data::Dataset training_data(const store::Result& result, const seldom::Ensemble& first,
                                   std::string_view cell_line) {
  return cell_line.empty() ? result.header.identity.data : seldom::known_conditions(first);
}

}  // namespace sigweave::workflows
