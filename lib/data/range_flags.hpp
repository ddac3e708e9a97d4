#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/column.hpp"

namespace sigweave::data {

/// Rewrites the readings that `--out-of-range` and `--missing` are about, and notes how many.
void replace_flags(Table& table, std::span<const Column> columns, const SheetOptions& options,
                   std::vector<std::string>& notes);

}  // namespace sigweave::data
