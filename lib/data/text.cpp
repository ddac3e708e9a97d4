#include "data/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>

#include "base/error.hpp"

namespace sigweave::data {

namespace fs = std::filesystem;

namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 128; }

const utf8proc_uint8_t* utf8_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Bytes that are not UTF-8 stay as they are.
std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(utf8_of(text), std::ssize(text), &result,
                                             static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(result), size);
}

/// Names a file that is no text by its first bytes, and says what to do with it.
void refuse_other_kinds(std::string_view bytes, std::string_view source) {
  constexpr std::string_view save_sheet = "save the sheet as \"CSV UTF-8\"";
  struct Kind {
    std::string_view signature, name, remedy;
  };
  constexpr std::array<Kind, 8> kinds{{
      {"PK\x03\x04", "a workbook (.xlsx or .ods) or a zip archive", save_sheet},
      {"\xD0\xCF\x11\xE0", "an Excel workbook (.xls)", save_sheet},
      {"\x89HDF", "an HDF5 file, as a result of a run is",
       "a text file is needed here: the run's data, or what `sigweave network` or `sigweave "
       "predict` writes"},
      {"\x1F\x8B", "compressed by gzip, as R's .rds and .RData files are too",
       "unpack it, or save the table with write.csv"},
      {"\xFF\xFE", "UTF-16 text, not UTF-8", "save it as \"CSV UTF-8\""},
      {"\xFE\xFF", "UTF-16 text, not UTF-8", "save it as \"CSV UTF-8\""},
      {"%PDF-", "a PDF document", "give the table as a CSV file"},
      {"MATLAB 5.0", "a MATLAB file", "save the table with writetable"},
  }};
  for (const Kind& kind : kinds) {
    if (bytes.starts_with(kind.signature)) {
      throw InputError("{} is {}; {}", source, kind.name, kind.remedy);
    }
  }
}

}  // namespace

std::string read_file(const fs::path& path) {
  constexpr std::size_t max_megabytes = 256;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); size <= max_megabytes << 20)
    bytes.reserve(size);
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > max_megabytes << 20) {
      throw InputError("{}: the file is over the limit of {} MB", path.string(), max_megabytes);
    }
  }
  if (!file.eof()) throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
  return bytes;
}

std::string plain_text(std::string_view bytes, std::string_view source) {
  refuse_other_kinds(bytes, source);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text;
  text.reserve(bytes.size());
  const auto is_plain = [](char c) { return (c >= ' ' && is_ascii(c)) || c == '\n' || c == '\t'; };
  for (;;) {
    const std::size_t plain = std::ranges::find_if_not(bytes, is_plain) - bytes.begin();
    text += bytes.substr(0, plain);
    bytes.remove_prefix(plain);
    if (bytes.empty()) return text;
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(utf8_of(bytes), std::ssize(bytes), &letter);
    if (letter == '\r') {
      if (!bytes.starts_with("\r\n")) text += '\n';
    } else if (size < 0 || letter < ' ') {
      throw InputError("{}, line {}: this is not UTF-8 text; save the file as \"CSV UTF-8\"",
                       source, std::ranges::count(text, '\n') + 1);
    } else {
      text += bytes.substr(0, size);
    }
    bytes.remove_prefix(size);
  }
}

std::string composed(std::string text) {
  if (std::ranges::all_of(text, is_ascii)) return text;
  return mapped(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string spelling_key(std::string_view name) {
  if (name.ends_with('.')) name.remove_suffix(1);
  std::string key = mapped(name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                     UTF8PROC_IGNORE | UTF8PROC_LUMP);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

std::string extension_of(const fs::path& path) { return lower(path.extension().string()); }

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\n'; };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string simplified(std::string_view text) {
  std::string result = lower(text);
  std::erase_if(result,
                [](char c) { return is_ascii(c) && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return result;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view piece = trim(text.substr(start, end - start));
    if (!piece.empty()) pieces.emplace_back(piece);
    start = end + 1;
  }
  return pieces;
}

std::string join(std::span<const std::string> names, std::string_view separator) {
  std::string text;
  for (const std::string& name : names) {
    if (&name != names.data()) text += separator;
    text += name;
  }
  return text;
}

std::string listed(std::span<const std::string> names, std::size_t most) {
  if (names.empty()) return "none";
  if (names.size() <= most) return join(names);
  return fmt::format("{} and {} more", join(names.first(most)), names.size() - most);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || stop != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value == 0 ? 0 : value;  // no negative zero
}

double rounded(double value) {
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                  std::chars_format::scientific, 6)
                        .ptr;
  return parse_number({digits.data(), end}).value_or(value);
}

std::string xml_escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c != '<' && c != '>' && c != '&' && c != '"' && c != '\'') {
      result += c;
    } else {
      result += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return result;
}

}  // namespace sigweave::data
