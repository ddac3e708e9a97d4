#pragma once

#include <string>
#include <string_view>

#include "data/sheet_options.hpp"

namespace sigweave::data {

/// Whether a file holds measurements rather than a network. A faulty file is judged by its
/// headings, so that its own reader can name the fault.
bool holds_measurements(std::string_view bytes, const std::string& source,
                        const SheetOptions& options = {});

}  // namespace sigweave::data
