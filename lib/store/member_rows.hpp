#pragma once

#include <array>
#include <cstddef>

namespace sigweave::store {

/// The tables that hold the members of the group /seldom. docs/result-file.md gives their layout.
enum MemberTable : std::size_t { member_rows, node_rows, edge_rows, weight_rows, effect_rows };

/// A row number in each.
using Rows = std::array<std::size_t, 5>;

}  // namespace sigweave::store
