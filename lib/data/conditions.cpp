#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {
namespace {

/// The length of the longest of `names` that stands whole at the start of a condition's text.
std::size_t known_start(std::string_view text, std::span<const std::string> names) {
  std::size_t longest = 0;
  for (const std::string& name : names) {
    if (!text.starts_with(name)) continue;
    const std::string_view after = trim(text.substr(name.size()));
    if (after.empty() || after.find_first_of(",+=") == 0) longest = std::max(longest, name.size());
  }
  return longest;
}

/// Takes "=DOSE" off the front of a condition's text.
std::optional<double> take_dose(std::string_view& text) {
  std::size_t end = text.find_first_of(",+");
  if (end < text.size() && lower(text.substr(end - 1, 2)) == "e+")
    end = text.find_first_of(",+", end + 1);
  end = std::min(end, text.size());
  return parse_number(trim(std::exchange(text, text.substr(end)).substr(1, end - 1)));
}

}  // namespace

std::string condition_name(std::span<const Treatment> treatments, std::span<const double> doses) {
  std::vector<std::string> parts;
  for (std::size_t t = 0; t < doses.size(); ++t) {
    if (doses[t] == 0) continue;
    const std::string& name = treatments[t].name;
    parts.push_back(doses[t] == 1 ? name : fmt::format("{}={}", name, doses[t]));
  }
  return parts.empty() ? "control" : join(parts, " + ");
}

std::vector<NamedDose> parse_condition(std::string_view text, std::span<const std::string> known) {
  if (lower(text) == "control" && !index_of(known, text)) return {};
  std::vector<NamedDose> doses;
  for (std::string_view rest = trim(text); !rest.empty(); rest = trim(rest)) {
    rest = without_prefix(rest);
    std::size_t length = known_start(rest, known);
    if (length == 0 && (rest.starts_with(',') || rest.starts_with('+'))) {
      rest.remove_prefix(1);
      continue;
    }
    const bool is_known = length > 0;
    if (!is_known) length = std::min(rest.find_first_of(",+=", 1), rest.size());
    const std::string name(trim(rest.substr(0, length)));
    rest = trim(rest.substr(length));
    const std::optional<double> dose = rest.starts_with('=') ? take_dose(rest) : 1;
    if (!dose || *dose < 0 || name.empty() || (!is_known && parse_number(name))) {
      throw InputError(
          "condition \"{}\": \"{}\" is neither NAME nor NAME=DOSE, with a dose like 0.5", text,
          name);
    }
    if (std::ranges::count(doses, name, &NamedDose::name) > 0) {
      throw InputError("condition \"{}\": {} is given twice", text, name);
    }
    doses.push_back({name, *dose});
    if (!rest.empty()) rest.remove_prefix(1);
  }
  return doses;
}

}  // namespace sigweave::data
