#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/dataset.hpp"
#include "data/sheet_options.hpp"

namespace sigweave::data {

/// One `--target DRUG=A,B`. With no nodes, the drug is an inhibitor whose target is not measured.
struct TargetRule {
  std::string drug;
  std::vector<std::string> nodes;
};
/// Reads "DRUG=A,B" or "DRUG=none".
TargetRule parse_target(std::string_view text);

/// What the user knows of the treatments, beyond their columns' names.
struct TreatmentFacts {
  /// Each makes its column an inhibitor, whatever its name.
  std::vector<TargetRule> targets;
  /// Columns that are stimuli despite a final i.
  std::vector<std::string> stimuli;
  /// Nodes that may be targets although they are not measured, such as those of `--network`.
  std::vector<std::string> known_nodes;
  /// The names in `--prior`. An unmeasured target among them acts through the prior's paths.
  std::vector<std::string> prior_names;
  /// Passes over a rule whose drug is absent, as the rules also serve another file.
  bool shared = false;
  /// How to read the table that holds them.
  SheetOptions sheet;

  /// All that may be a target: the signals, then the other known nodes.
  std::vector<std::string> nodes(std::span<const std::string> signals) const;
};

/// A treatment as a header gives it: `TR:name` or `TR:name:tag`.
struct TreatmentHeading {
  std::string name;
  std::optional<TreatmentKind> tag;

  bool operator==(const TreatmentHeading&) const = default;
};

struct ResolvedTreatments {
  /// One a heading, with distinct names.
  std::vector<Treatment> treatments;
  /// What was guessed from a name.
  std::vector<std::string> notes;
  /// Each names a treatment that nearly matches a node, and the option that settles it.
  std::vector<std::string> near_matches;
};

/// Decides each column's kind and targets; a protein's name reaches its sites. A fact about an
/// unknown drug or node is an InputError.
ResolvedTreatments resolve_treatments(std::span<const TreatmentHeading> headings,
                                      std::span<const std::string> signals,
                                      std::span<const Site> sites, const TreatmentFacts& facts);

/// The name without an inhibitor's final i: "pi3k" for pi3ki, but "INH1" and "EGF" as they are.
std::string short_name(const Treatment& treatment);
std::vector<std::string> names_of(std::span<const Treatment> treatments);
/// "EGF" for "TR:EGF".
std::string_view without_prefix(std::string_view name);
/// The MIDAS heading, such as "TR:EGF:Stimuli".
std::string heading_of(const Treatment& treatment);

/// The treatment of exactly that name, with or without "TR:".
std::optional<std::size_t> find_treatment(std::span<const Treatment> treatments,
                                          std::string_view name);
/// The same, or else by its short name: for a name that is known to mean a drug.
std::optional<std::size_t> find_drug(std::span<const Treatment> treatments, std::string_view name);

/// A treatment's distinct doses above zero, rising; none for an index past the data's treatments.
std::vector<double> applied_doses(const Dataset& data, std::size_t treatment);

/// For each of `nodes`, whether a treatment that was applied has it as a target.
std::vector<bool> perturbed_nodes(const Dataset& data, std::span<const std::string> nodes);

/// The dose that a treatment's name alone stands for: its one dose in the data, or 1 if they never
/// apply it. Several doses are an InputError that lists them.
double implied_dose(const Dataset& data, std::size_t treatment);

/// "EGF + MEKi=0.5", or "control" when every dose is zero. A dose of 1 is left out only if `data`,
/// whose treatments come first in `treatments`, has no other: the name then reads back against it.
std::string condition_name(std::span<const Treatment> treatments, std::span<const double> doses,
                           const Dataset& data = {});

struct NamedDose {
  std::string name;
  double dose = 1;
  /// Whether the name came without a dose.
  bool is_bare = false;
};
/// Reads what `condition_name` writes; commas may stand for the plus signs. The `known` names may
/// themselves hold such signs, as Ca2+ does.
std::vector<NamedDose> parse_condition(std::string_view text, std::span<const std::string> known);

}  // namespace sigweave::data
