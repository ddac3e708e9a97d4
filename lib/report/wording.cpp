#include "report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <vector>

#include "data/text.hpp"

namespace sigweave::report {

std::string percent(double share) {
  return std::isfinite(share) ? fmt::format("{}%", std::lround(100 * share)) : "n/a";
}

std::string chance(double probability) {
  return probability > 0.99 ? ">99%" : probability < 0.01 ? "<1%" : percent(probability);
}

std::string number(double value) {
  if (!std::isfinite(value)) return "n/a";
  const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e6;
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string with_interval(double value, double lower, double upper) {
  if (std::isnan(value)) return "n/a";
  const double largest = std::max({std::abs(value), std::abs(lower), std::abs(upper)});
  if (!(largest >= 1e-4 && largest < 1e6))
    return fmt::format("{} ({} to {})", number(value), number(lower), number(upper));
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(largest))));
  return fmt::format("{0:.{3}f} ({1:.{3}f} to {2:.{3}f})", value, lower, upper, decimals);
}

const char* verb_of(const data::Edge& edge) {
  return edge.sign > 0 ? "activates" : edge.sign < 0 ? "inhibits" : "regulates";
}

std::string phrase_of(const data::Edge& edge) {
  return fmt::format("{} {} {}", edge.source, verb_of(edge),
                     edge.source == edge.target ? "itself" : edge.target);
}

std::string phrases_of(std::span<const data::Edge> edges, std::size_t most) {
  std::vector<std::string> phrases;
  for (const data::Edge& edge : edges.first(std::min(edges.size(), most)))
    phrases.push_back(phrase_of(edge));
  if (edges.size() > most) phrases.push_back(fmt::format("and {} more", edges.size() - most));
  return data::join(phrases, "; ");
}

std::string with_and(std::span<const std::string> parts) {
  if (parts.size() < 2) return data::join(parts);
  return data::join(parts.first(parts.size() - 1)) + " and " + parts.back();
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '/' || c == '_' || c == '-';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + '\'';
}

}  // namespace sigweave::report
