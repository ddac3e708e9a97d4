#include <algorithm>
#include <set>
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

std::vector<double> applied_doses(const Dataset& data, std::size_t treatment) {
  if (treatment >= data.treatments.size()) return {};
  std::set<double> doses;
  for (const Experiment& experiment : data.experiments) {
    if (experiment.doses[treatment] > 0) doses.insert(experiment.doses[treatment]);
  }
  return {doses.begin(), doses.end()};
}

std::vector<bool> perturbed_nodes(const Dataset& data, std::span<const std::string> nodes) {
  std::vector<bool> perturbed(nodes.size());
  for (std::size_t t = 0; t < data.treatments.size(); ++t) {
    for (const std::string& target : data.treatments[t].targets) {
      const auto node = index_of(nodes, target);
      if (node && data.highest_dose(t) > 0) perturbed[*node] = true;
    }
  }
  return perturbed;
}

double implied_dose(const Dataset& data, std::size_t treatment) {
  const std::vector<double> doses = applied_doses(data, treatment);
  if (doses.size() <= 1) return doses.empty() ? 1 : doses[0];
  std::vector<std::string> texts(doses.size());
  std::ranges::transform(doses, texts.begin(), [](double dose) { return fmt::format("{}", dose); });
  throw InputError("the data have {0} at the doses {1}: say which is meant, as in {0}={2}",
                   data.treatments[treatment].name, listed(texts), texts.back());
}

std::string condition_name(std::span<const Treatment> treatments, std::span<const double> doses,
                           const Dataset& data) {
  const auto is_one = [](double dose) { return dose == 1; };
  std::vector<std::string> parts;
  for (std::size_t t = 0; t < doses.size(); ++t) {
    if (doses[t] == 0) continue;
    const std::string& name = treatments[t].name;
    const bool is_implied = is_one(doses[t]) && std::ranges::all_of(applied_doses(data, t), is_one);
    parts.push_back(is_implied ? name : fmt::format("{}={}", name, doses[t]));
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
    const bool is_bare = !rest.starts_with('=');
    const std::optional<double> dose = is_bare ? 1 : take_dose(rest);
    if (!dose || *dose < 0 || name.empty() || (!is_known && parse_number(name))) {
      throw InputError(
          "condition \"{}\": \"{}\" is neither NAME nor NAME=DOSE, with a dose like 0.5", text,
          name);
    }
    if (std::ranges::contains(doses, name, &NamedDose::name)) {
      throw InputError("condition \"{}\": {} is given twice", text, name);
    }
    doses.push_back({name, *dose, is_bare});
    if (!rest.empty()) rest.remove_prefix(1);
  }
  return doses;
}

}  // namespace sigweave::data
