#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "data/sites.hpp"

namespace sigweave::data {

/// Reads `--signals`: a site for each of `signals`. What the table leaves open comes from the
/// names. Rows of other signals get a note; it is an InputError if there are no others.
std::vector<Site> read_signal_table(const std::filesystem::path& path,
                                    std::span<const std::string> signals,
                                    std::vector<std::string>& notes);

}  // namespace sigweave::data
