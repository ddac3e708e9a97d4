#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "seldom/ensemble.hpp"
#include "store/group.hpp"
#include "store/member_rows.hpp"

namespace sigweave::store {

/// What a panel's lines have of their own, beside `MemberTables`: arrays with the same rows, and a
/// column a line. They are in single precision, as the fit is. Without lines they stay empty.
class LineTables {
 public:
  void clear();

  void add(const seldom::Member& member);
  /// Throws InputError unless the arrays have so many lines.
  void add(const Group& group, std::size_t lines, const Rows& start, const Rows& end);
  void add(ByteReader& bytes);
  void write(ByteWriter& bytes) const;

  /// Gives the members that were added their lines.
  void complete(std::span<seldom::Member> members) const;
  void append_to(const Group& group) const;

  static constexpr std::size_t array_count = 12;

 private:
  std::size_t lines_ = 0;
  std::array<std::vector<float>, array_count> arrays_;
};

}  // namespace sigweave::store
