#include "data/portable_names.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>

#include "data/network_parts.hpp"

namespace sigweave::data {
namespace {

constexpr std::string_view name_comment = "#name:";

bool breaks_sif(char c) { return c == ' ' || c == '#' || c == '"' || c == '\''; }

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = !breaks_sif(c) && c != '%' && c != '=';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    int code = 0;
    if (text[i] == '%' && i + 2 < text.size())
      std::from_chars(&text[i + 1], &text[i + 2] + 1, code, 16);
    const bool printable = code >= ' ' && code <= '~';
    decoded += printable ? static_cast<char>(code) : text[i];
    if (printable) i += 2;
  }
  return decoded;
}

}  // namespace

std::string portable_cell_line(std::string_view name) {
  std::string portable(name);
  std::ranges::replace_if(
      portable, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '_');
  return portable;
}

bool same_cell_line(std::string_view a, std::string_view b) {
  return lower(a) == lower(b) || lower(portable_cell_line(a)) == lower(b) ||
         lower(a) == lower(portable_cell_line(b));
}

SifNames::SifNames(const Network& network) {
  std::set<std::string> names(network.nodes.begin(), network.nodes.end());
  for (const Edge& edge : network.edges) names.insert({edge.source, edge.target});
  std::set<std::string> taken = names;
  for (const std::string& name : names) {
    if (std::ranges::none_of(name, breaks_sif) && !is_gate(name)) continue;
    std::string portable = name;
    std::ranges::replace_if(portable, breaks_sif, '_');
    while (!taken.insert(portable).second) portable += '_';
    changed_[name] = portable;
  }
}

const std::string& SifNames::written(const std::string& name) const {
  const auto found = changed_.find(name);
  return found == changed_.end() ? name : found->second;
}

std::string SifNames::comments() const {
  std::string text;
  for (const auto& [name, portable] : changed_) {
    text += fmt::format("{}{}={}\n", name_comment, portable, percent_encoded(name));
  }
  return text;
}

std::optional<std::pair<std::string, std::string>> SifNames::read_comment(std::string_view line) {
  line = trim(line);
  if (!line.starts_with(name_comment)) return std::nullopt;
  line.remove_prefix(name_comment.size());
  const std::size_t equals = line.rfind('=');
  if (equals == std::string_view::npos || equals + 1 == line.size()) return std::nullopt;
  return std::pair(std::string(line.substr(0, equals)), percent_decoded(line.substr(equals + 1)));
}

}  // namespace sigweave::data
