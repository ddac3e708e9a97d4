#include "data/units.hpp"

#include <algorithm>
#include <map>

#include "data/table.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

using Factors = std::map<std::string_view, double>;

std::optional<Unit> look_up(const Factors& factors, std::string_view key, const char* base) {
  const auto found = factors.find(key);
  if (found == factors.end()) return std::nullopt;
  return Unit{base, found->second};
}

}  // namespace

std::optional<Unit> time_unit(std::string_view text) {
  static const Factors minutes{{"s", 1 / 60.0},
                               {"sec", 1 / 60.0},
                               {"secs", 1 / 60.0},
                               {"second", 1 / 60.0},
                               {"seconds", 1 / 60.0},
                               {"m", 1},
                               {"'", 1},
                               {"min", 1},
                               {"mins", 1},
                               {"minute", 1},
                               {"minutes", 1},
                               {"h", 60},
                               {"hr", 60},
                               {"hrs", 60},
                               {"hour", 60},
                               {"hours", 60},
                               {"d", 1440},
                               {"day", 1440},
                               {"days", 1440}};
  if (text == "M") return std::nullopt;  // molar
  if (text.ends_with('.')) text.remove_suffix(1);
  return look_up(minutes, lower(text), "min");
}

std::optional<Unit> dose_unit(std::string_view text) {
  static const Factors micromolar{{"mm", 1e3},   {"um", 1},        {"nm", 1e-3},
                                  {"pm", 1e-6},  {"mol/l", 1e6},   {"mmol/l", 1e3},
                                  {"umol/l", 1}, {"nmol/l", 1e-3}, {"pmol/l", 1e-6}};
  static const Factors nanograms{{"mg/ml", 1e6},  {"ug/ml", 1e3}, {"ng/ml", 1},
                                 {"pg/ml", 1e-3}, {"g/l", 1e6},   {"mg/l", 1e3},
                                 {"ug/l", 1},     {"ng/l", 1e-3}, {"ng/ul", 1e3}};
  static const Factors activities{{"u/ml", 1}, {"iu/ml", 1}, {"mu/ml", 1e-3}};
  constexpr std::size_t longest_unit = 12;
  if (text.empty() || text.size() > longest_unit) return std::nullopt;
  if (text == "M") return Unit{"µM", 1e6};
  if (text == "%" || text == "Gy") return Unit{std::string(text)};
  std::string key = spelling_key(text);
  constexpr std::string_view mu = "\u03BC";
  if (const auto at = key.find(mu); at != std::string::npos) key.replace(at, mu.size(), 1, 'u');
  if (auto unit = look_up(micromolar, key, "µM")) return unit;
  if (auto unit = look_up(nanograms, key, "ng/ml")) return unit;
  return look_up(activities, key, "U/ml");
}

double converted(double value, const Unit& from, const Unit& to) {
  if (from.factor == to.factor) return value;
  return parse_number(fmt::format("{:.14g}", value * from.factor / to.factor)).value_or(value);
}

std::optional<Quantity> split_quantity(std::string_view text) {
  constexpr std::size_t longest_number = 32;
  std::size_t end =
      std::min({text.find_first_not_of("0123456789.,+-eE"), text.size(), longest_number});
  while (end > 0 && !is_number(text.substr(0, end))) --end;
  if (end == 0) return std::nullopt;
  std::string_view unit = trim(text.substr(end));
  if (unit.starts_with('_')) unit.remove_prefix(1);
  return Quantity{std::string(text.substr(0, end)), std::string(unit)};
}

}  // namespace sigweave::data
