#include "data/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// Lower is nearer: a name that holds the word, as MAPK_pERK holds ERK, then one that is a slip of
/// the hand away. All others tie.
std::pair<int, std::size_t> remoteness(const std::string& word, const std::string& name) {
  constexpr std::size_t longest_name = 100;
  if (word.empty() || std::max(word.size(), name.size()) > longest_name) return {2, 0};
  const std::size_t distance = edit_distance(word, name);
  const bool holds = name.contains(word) || (name.size() > 2 && word.contains(name));
  if (holds) return {0, distance};
  if (distance <= (word.size() + 1) / 3 || std::ranges::is_permutation(word, name))
    return {1, distance};
  return {2, 0};
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string listed_nearest(std::string_view unknown, std::span<const std::string> names,
                           std::size_t most) {
  const std::string word = simplified(unknown);
  std::vector<std::pair<std::pair<int, std::size_t>, std::size_t>> order;
  order.reserve(names.size());
  for (const std::string& name : names) {
    order.emplace_back(remoteness(word, simplified(name)), order.size());
  }
  std::ranges::sort(order);
  std::vector<std::string> sorted;
  sorted.reserve(names.size());
  for (const auto& entry : order) sorted.push_back(names[entry.second]);
  return listed(sorted, most);
}

}  // namespace sigweave::data
