#include "frame/words.hpp"

#include <algorithm>
#include <utility>

#include "data/nearest.hpp"
#include "data/text.hpp"

namespace sigweave::app {

std::string normalised(std::string_view word) {
  std::string result;
  for (const char letter : data::lower(data::trim(word))) {
    const bool joins = letter == '-' || letter == '_' || letter == ' ';
    if (!joins || !result.empty()) result += joins ? '-' : letter;
  }
  return result;
}

std::string nearest(std::string_view word, const std::vector<std::string>& known) {
  return std::ranges::min(known, {}, [&](const std::string& candidate) {
    const bool abbreviates = word.size() > 2 && candidate.contains(word);
    return std::pair(!abbreviates, data::edit_distance(word, candidate));
  });
}

}  // namespace sigweave::app
