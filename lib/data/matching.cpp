#include "data/matching.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "data/nearest.hpp"
#include "data/panel.hpp"
#include "data/proteins.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// The trained treatment that a column means, if any.
std::optional<std::size_t> find_trained(const TreatmentHeading& heading,
                                        std::span<const Treatment> trained) {
  // A column tagged as a stimulus may have been made an inhibitor by --target.
  const bool any_kind = heading.tag.value_or(TreatmentKind::stimulus) == TreatmentKind::stimulus;
  const auto only = [&](auto matches) -> std::optional<std::size_t> {
    const auto fits = [&](const Treatment& t) {
      return (any_kind || t.kind == heading.tag) && matches(t);
    };
    if (std::ranges::count_if(trained, fits) != 1) return std::nullopt;
    return std::ranges::find_if(trained, fits) - trained.begin();
  };
  if (const auto t = only([&](const Treatment& x) { return x.name == heading.name; })) return t;
  const std::string name = lower(heading.name);
  return only([&](const Treatment& x) {
    return lower(x.name) == name || (!any_kind && lower(short_name(x)) == name) ||
           (x.is_inhibitor() && lower(x.name) + 'i' == name);
  });
}

/// What to write instead of a treatment that the run cannot model.
std::string advice_on(const Treatment& treatment, const Dataset& training,
                      std::span<const std::string> nodes) {
  const std::string& name = treatment.name;
  const std::vector<std::string> trained = names_of(training.treatments);
  const auto column = index_of(trained, name);
  if (column) {
    return fmt::format("Its dose is 0 throughout the training data: {}",
                       treatment.is_inhibitor()
                           ? fmt::format("train again with --target \"{}=SIGNAL\"", name)
                           : "leave it out, or train on data that apply it");
  }
  if (index_of(trained, name + 'i') || (treatment.is_stimulus() && index_of(nodes, name))) {
    return fmt::format("To inhibit {0}, write {0}i", name);
  }
  if (const auto alike = std::ranges::find(trained, spelling_key(name), spelling_key);
      alike != trained.end()) {
    return fmt::format("Did you mean {}?", *alike);
  }
  const std::string remedy = fmt::format("--target \"{}=SIGNAL\"", name);
  if (treatment.is_stimulus()) {
    return fmt::format(
        "A new stimulus cannot be predicted; a new inhibitor needs {}. The run's "
        "treatments are {}",
        remedy, listed_nearest(name, trained));
  }
  return fmt::format("Say {}, with one of {}", remedy,
                     listed_nearest(short_name(treatment), nodes));
}

/// Nothing was learned about a treatment that was never applied, so it needs a known target.
void require_target(const Treatment& treatment, const Dataset& training,
                    const TreatmentFacts& facts, std::string_view source) {
  const std::vector<std::string> nodes = facts.nodes(training.signals);
  const auto known = [&](const std::string& node) { return index_of(nodes, node).has_value(); };
  const bool is_aimed =
      !treatment.targets.empty() ||
      (!treatment.inhibiting_sites.empty() && !find_treatment(training.treatments, treatment.name));
  if (is_aimed && std::ranges::all_of(treatment.targets, known)) return;
  throw InputError("{}: the run never saw \"{}\" applied, and knows no target for it. {}", source,
                   treatment.name, advice_on(treatment, training, nodes));
}

void require_unchanged(const TargetRule& rule, const Treatment& trained, const Dataset& training) {
  const auto is_target = [&](const std::string& node) {
    return index_of(trained.targets, node).has_value();
  };
  const auto held = [&](const std::string& node) {
    return is_target(node) || is_target(join(rule.nodes, ",")) ||
           covers(trained, inhibitor_of(node, training.signals, training.signal_sites()));
  };
  if (rule.nodes.empty() ? trained.targets.empty() : std::ranges::all_of(rule.nodes, held)) return;
  throw InputError("--target {}: the run was trained with other targets for it ({})", rule.drug,
                   listed(trained.targets));
}

/// The rules for the new treatments. A config may also hold the training data's rules.
TreatmentFacts facts_for(std::span<const TreatmentHeading> fresh, std::span<const Treatment> idle,
                         const Dataset& training, const TreatmentFacts& all) {
  const std::vector<Treatment>& trained = training.treatments;
  TreatmentFacts facts{.known_nodes = all.known_nodes, .shared = all.shared};
  for (const TargetRule& rule : all.targets) {
    const auto t = find_drug(trained, rule.drug);
    if (!t && !all.shared && fresh.empty() && !find_drug(idle, rule.drug)) {
      throw InputError("--target {}: no such treatment is asked for, and the run's are {}",
                       rule.drug, listed_nearest(rule.drug, names_of(trained)));
    }
    if (std::ranges::contains(fresh, rule.drug, &TreatmentHeading::name) ||
        (!t && !find_drug(idle, rule.drug))) {
      facts.targets.push_back(rule);
    } else if (t) {
      require_unchanged(rule, trained[*t], training);
    }
  }
  return facts;
}

void rearrange(DoseRows& doses, std::span<const std::optional<std::size_t>> places,
               std::size_t width) {
  for (std::vector<double>& row : doses) {
    std::vector<double> placed(width);
    for (std::size_t h = 0; h < places.size(); ++h) {
      if (const auto place = places[h]) placed[*place] = row[h];
    }
    row = std::move(placed);
  }
}

}  // namespace

MatchedTreatments match_treatments(std::span<const TreatmentHeading> headings, DoseRows& doses,
                                   const Dataset& training, const TreatmentFacts& facts,
                                   std::string_view source) {
  const std::vector<Treatment>& trained = training.treatments;
  std::vector<std::optional<std::size_t>> places;
  std::vector<TreatmentHeading> fresh;
  std::vector<Treatment> idle;
  for (std::size_t h = 0; h < headings.size(); ++h) {
    const bool given = std::ranges::any_of(doses, [&](const auto& row) { return row[h] > 0; });
    std::optional<std::size_t> place = find_trained(headings[h], trained);
    if (place && std::ranges::contains(places, place)) {
      throw InputError("{}: {} is given twice", source, trained[*place].name);
    }
    if (place && given && training.highest_dose(*place) == 0) {
      require_target(trained[*place], training, facts, source);
    } else if (!place && given) {
      place = trained.size() + fresh.size();
      fresh.push_back(headings[h]);
    } else if (!place) {
      idle.push_back({headings[h].name, TreatmentKind::inhibitor});
    }
    places.push_back(place);
  }
  const ResolvedTreatments resolved = resolve_treatments(
      fresh, training.signals, training.signal_sites(), facts_for(fresh, idle, training, facts));
  if (!resolved.near_matches.empty()) {
    throw InputError("{}: {}", source, join(resolved.near_matches, ".\n"));
  }
  MatchedTreatments matched{trained};
  for (Treatment treatment : resolved.treatments) {
    require_target(treatment, training, facts, source);
    while (std::ranges::contains(matched.treatments, treatment.name, &Treatment::name)) {
      treatment.name += treatment.is_inhibitor() ? "i" : "-OE";
    }
    matched.notes.push_back(fmt::format("{} was not in the training data; it {}.", treatment.name,
                                        action_of(treatment)));
    matched.treatments.push_back(std::move(treatment));
  }
  rearrange(doses, places, matched.treatments.size());
  return matched;
}

std::vector<std::optional<std::size_t>> lines_of_rows(const Sheet& sheet, const Dataset& training) {
  const std::vector<std::string> lines = sheet.cell_lines(), names = distinct(lines),
                                 known = lines_of(training);
  const bool unnamed = names.size() == 1 && (known[0].empty() || names[0].empty());
  std::map<std::string, std::optional<std::size_t>> place_of;
  for (const std::string& name : names) place_of[name] = unnamed ? 0 : find_line(known, name);
  std::vector<std::optional<std::size_t>> places;
  places.reserve(lines.size());
  for (const std::string& line : lines) places.push_back(place_of[line]);
  if (std::ranges::count(places, std::optional<std::size_t>()) < std::ssize(places)) return places;
  throw InputError(
      "{}: its rows are of {}, but the run models {}; remove the cell-line "
      "column to predict them all the same",
      sheet.table().source, listed(names),
      training.is_panel() ? listed(known) : fmt::format("the cell line \"{}\"", known[0]));
}

}  // namespace sigweave::data
