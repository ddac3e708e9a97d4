#include "data/cells.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "data/dataset.hpp"
#include "data/headings.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::optional<Quantity> dose_with_unit(std::string_view text) {
  std::optional<Quantity> dose = split_quantity(text);
  return dose && dose_unit(dose->unit) ? dose : std::nullopt;
}

/// "EGF", "EGF 10 ng/ml", "EGF (10 ng/ml)", "EGF_10ng/ml", "10 ng/ml EGF" or "EGF=10". Without
/// a unit or an equals sign, a number is part of the name.
Mention mention_of(std::string_view text) {
  constexpr std::string_view gaps = " _-=:([";
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (gaps.find(text[at - 1]) == std::string_view::npos) continue;
    if (text[at - 1] == ' ') {
      if (auto dose = dose_with_unit(text.substr(0, at - 1))) {
        return {std::string(trim(text.substr(at))), dose};
      }
    }
    const std::string_view name = text.substr(0, text.find_last_not_of(gaps, at - 1) + 1);
    if (!is_digit(text[at]) || name.empty()) continue;
    const std::string_view rest = text.substr(at, text.find_last_not_of(")] ") + 1 - at);
    const bool stated = text.substr(name.size(), at - name.size()).find('=') != std::string::npos;
    if (stated && is_number(rest)) return {std::string(name), Quantity{std::string(rest)}};
    if (auto dose = dose_with_unit(rest)) return {std::string(name), dose};
  }
  return {std::string(text)};
}

/// Parted by "+", ";", " & " or ", ". The plus of 1e+3 stays.
std::vector<std::string> parts_of(std::string_view cell) {
  std::string text(cell);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool exponent =
        i > 1 && (text[i - 1] == 'e' || text[i - 1] == 'E') && is_digit(text[i - 2]);
    const bool spaced = (text[i] == ',' || text[i] == '&') && text[i + 1] == ' ';
    if ((text[i] == '+' && !exponent) || spaced) text[i] = ';';
  }
  return split(text, ";");
}

/// 1, 2.5, 30 or 0.05: a number that someone chose.
bool is_round(double value) {
  const double leading = value / std::pow(10, std::floor(std::log10(value) + 1e-9));
  return std::abs(2 * leading - std::round(2 * leading)) < 1e-6;
}

/// Whether each level is about the same multiple of the one before.
bool is_dilution_series(const std::vector<double>& levels) {
  if (levels.size() < 3 || levels[1] < 1.9 * levels[0]) return false;
  for (std::size_t i = 2; i < levels.size(); ++i) {
    if (std::abs(levels[i] / levels[i - 1] * levels[0] / levels[1] - 1) > 0.1) return false;
  }
  return true;
}

Shape shape_of_numbers(const std::vector<double>& numbers, std::size_t rows) {
  if (std::ranges::min(numbers) < 0) return Shape::readings;
  const auto breaks_count = [](double a, double b) { return b != a + 1; };
  if (rows > 3 && numbers.size() == rows && (numbers[0] == 0 || numbers[0] == 1) &&
      std::ranges::adjacent_find(numbers, breaks_count) == numbers.end()) {
    return Shape::counter;
  }
  const std::set<double> distinct(numbers.begin(), numbers.end());
  const std::vector<double> levels(distinct.upper_bound(0), distinct.end());
  if (levels.empty()) return Shape::empty;
  const std::size_t given = numbers.size() - std::ranges::count(numbers, 0);
  const bool has_zero = given < numbers.size();
  const bool repeats = 2 * levels.size() <= given;
  const bool few = levels.size() <= 8;
  const bool chosen = std::ranges::all_of(levels, is_round) || is_dilution_series(levels);
  if (given < rows && (levels == std::vector{1.0} || (repeats && (chosen || (has_zero && few))))) {
    return Shape::doses;
  }
  return (repeats && (few || chosen)) || (has_zero && chosen) ? Shape::vague : Shape::readings;
}

}  // namespace

bool is_garbled_number(std::string_view cell) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return split_quantity(cell) && std::ranges::none_of(cell, is_letter) && !looks_like_date(cell) &&
         cell.find_first_not_of("0123456789-_:/+") != std::string_view::npos;
}

bool names_no_treatment(std::string_view text) {
  return is_blank(text) ||
         is_one_of(spelling_key(text),
                   {"", "0", "none", "control", "ctrl", "untreated", "dmso", "vehicle", "mock",
                    "unstimulated", "unstim", "nostim", "notreatment", "noinhibitor", "nodrug",
                    "noligand", "nostimulus", "dmsocontrol", "vehiclecontrol"});
}

std::optional<double> switch_value(std::string_view cell) {
  const std::string word = lower(cell);
  if (word == "+" || word == "yes" || word == "true") return 1;
  if (word == "-" || word == "\u2212" || word == "\u2013" || word == "no" || word == "false" ||
      word == "none") {
    return 0;
  }
  return std::nullopt;
}

std::vector<Mention> mentions_in(std::string_view cell, std::span<const std::string> known) {
  if (index_of(known, cell)) return {{std::string(cell)}};
  std::vector<Mention> mentions;
  for (const std::string& part : parts_of(cell)) {
    if (index_of(known, part)) {
      mentions.push_back({part});
    } else if (Mention mention = mention_of(part); !names_no_treatment(mention.name)) {
      mentions.push_back(std::move(mention));
    }
  }
  return mentions;
}

std::optional<RangeFlag> range_flag(std::string_view cell) {
  using enum RangeFlag::Side;
  for (const std::string_view mark : {"<=", ">=", "<", ">", "*", "\u2264", "\u2265"}) {
    if (!cell.starts_with(mark)) continue;
    const std::string number(trim(cell.substr(mark.size())));
    if (is_number(number)) return RangeFlag{unknown, number};
  }
  if (is_one_of(cell, {"", "oor", "lod", "loq", "lloq", "uloq", "min", "max", "outofrange"})) {
    if (cell.contains('<')) return RangeFlag{below};
    if (cell.contains('>')) return RangeFlag{above};
  }
  if (is_one_of(cell, {"bdl", "blq", "bloq", "lod", "lloq", "belowlod", "undetected", "under"})) {
    return RangeFlag{below};
  }
  if (is_one_of(cell, {"over", "overflow", "ovrflw", "uloq", "sat", "saturated"})) {
    return RangeFlag{above};
  }
  if (cell == "***" || cell == "---" || is_one_of(cell, {"oor", "nd", "outofrange"})) {
    return RangeFlag{unknown};
  }
  return std::nullopt;
}

bool looks_like_date(std::string_view name) {
  const std::vector<std::string> parts = split(name, "-/. ");
  const auto is_month = [](const std::string& part) {
    return is_one_of(
        part, {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"});
  };
  const auto is_year = [](const std::string& part) { return part.size() == 4 && is_number(part); };
  const std::size_t numbers = std::ranges::count_if(parts, is_number);
  if (parts.size() == 3 && numbers == 3) return std::ranges::any_of(parts, is_year);
  return parts.size() > 1 && numbers + 1 == parts.size() && std::ranges::any_of(parts, is_month);
}

double number_in(const Table& table, const Row& row, std::size_t column, const std::string& part) {
  if (part == row.cells[column]) return table.number(row, column);
  Row alone{row.line, std::vector<std::string>(column + 1)};
  alone.cells[column] = part;
  return table.number(alone, column);
}

Shape shape_of(const Table& table, std::size_t column, const SheetOptions& options) {
  std::vector<double> numbers;
  std::size_t texts = 0, times = 0, doses = 0, switches_on = 0, flags = 0;
  for (const Row& row : table.rows) {
    const std::string& cell = row.cells[column];
    if (is_number(cell)) {
      std::string pointed = cell;
      std::ranges::replace(pointed, ',', '.');
      numbers.push_back(parse_number(pointed).value_or(-1));  // only a minus sign is left to fail
    } else if (const std::optional<double> on = switch_value(cell)) {
      switches_on += *on > 0 ? 1 : 0;
    } else if (range_flag(cell) || index_of(options.missing, cell)) {
      ++flags;
    } else if (!is_blank(cell)) {
      const std::string unit = split_quantity(cell).value_or(Quantity()).unit;
      const bool is_dose = dose_unit(unit) && unit != "%";  // viability is in per cent too
      ++(time_unit(unit) ? times : is_dose ? doses : is_garbled_number(cell) ? flags : texts);
    }
  }
  if (texts > numbers.size() + times + doses + flags) return Shape::text;
  if (times > 0) return Shape::times;
  if (doses > 0 || switches_on > numbers.size()) return Shape::doses;
  if (flags > 0) return Shape::readings;
  return numbers.empty() ? Shape::empty : shape_of_numbers(numbers, table.rows.size());
}

}  // namespace sigweave::data
