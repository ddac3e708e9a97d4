#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::data {

/// Refuses a name typed in two ways, as "ERK" and "Erk", which would split its rows in two.
class Spellings {
 public:
  explicit Spellings(const Table& table) : table_(table) {}

  void check(const std::string& name, const Row& row, std::size_t column) {
    const auto& [first, line] = seen_.try_emplace(spelling_key(name), name, row.line).first->second;
    if (first == name) return;
    throw table_.error(row, column,
                       fmt::format("\"{}\" is spelled \"{}\" on line {}", name, first, line));
  }

 private:
  const Table& table_;
  std::map<std::string, std::pair<std::string, std::size_t>> seen_;
};

}  // namespace sigweave::data
