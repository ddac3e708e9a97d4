#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sigweave::data {

/// A file's bytes. A missing file, or one over the size limit, is an InputError.
std::string read_file(const std::filesystem::path& path);

/// UTF-8 text without a byte-order mark and with LF line ends. Other bytes are an InputError.
std::string plain_text(std::string_view bytes, std::string_view source);

/// In Unicode's form NFC, so that "é" is one name however it was typed. Not for file names.
std::string composed(std::string text);
/// What is left of a name without letter case, blanks, dashes and the differences between like
/// signs, such as the micro sign and mu. Names with one key are likely meant to be the same.
std::string spelling_key(std::string_view name);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Drops blanks, no-break spaces included, from both ends.
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
/// Lower case without blanks and punctuation, so that "Cell type" equals "cell_Type".
std::string simplified(std::string_view text);
/// The trimmed, non-empty pieces between any of `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(std::span<const std::string> names, std::string_view separator = ", ");
/// For messages: the first few names, and how many more there are.
std::string listed(std::span<const std::string> names, std::size_t most = 12);
/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// A finite number with a decimal point, and nothing else.
std::optional<double> parse_number(std::string_view text);
/// To seven significant digits, for tables that people read.
double rounded(double value);

/// Safe as XML or HTML content, and inside quotes.
std::string xml_escaped(std::string_view text);

}  // namespace sigweave::data
