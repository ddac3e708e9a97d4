#include "data/treatments.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "data/nearest.hpp"
#include "data/proteins.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

/// The node that a name such as "pi3ki" or "EGFRi-Gefin" says it inhibits; empty if none.
std::string inhibited_by_name(const std::string& name) {
  if (name.size() > 1 && name.ends_with('i')) return name.substr(0, name.size() - 1);
  const std::size_t gap = name.find_first_of("-_ ");
  if (gap == std::string::npos || gap < 3 || name[gap - 1] != 'i') return {};
  const auto before = static_cast<unsigned char>(name[gap - 2]);
  return std::isupper(before) != 0 || std::isdigit(before) != 0 ? name.substr(0, gap - 1) : "";
}

/// The protein behind a readout: "akt" for "AKT (75)", "AKT_pS473", "p-AKT" and "pAKT".
std::string protein_of(std::string_view name) {
  name = name.substr(0, std::min(name.find('('), name.find("_p")));
  const bool phospho = name.size() > 2 && name[0] == 'p' &&
                       (name[1] == '-' || std::isupper(static_cast<unsigned char>(name[1])) != 0);
  return simplified(name.substr(phospho ? 1 : 0));
}

class Resolver {
 public:
  Resolver(std::span<const std::string> signals, std::span<const Site> sites,
           const TreatmentFacts& facts)
      : signals_(signals), sites_(sites), facts_(facts), nodes_(facts.nodes(signals)) {
    for (const std::string& node : nodes_) {
      readouts_[protein_of(node)].push_back(node);
      if (simplified(node) != protein_of(node)) readouts_[simplified(node)].push_back(node);
    }
  }

  ResolvedTreatments resolve(std::span<const TreatmentHeading> headings) {
    for (const TreatmentHeading& heading : headings) treatments_.push_back(guess(heading));
    separate_names();
    std::vector<bool> stated(headings.size());
    for (const std::string& name : facts_.stimuli) {
      if (facts_.shared && !find_treatment(treatments_, name)) continue;
      const std::size_t t = found(find_treatment(treatments_, name), name, "--stimulus");
      if (headings[t].tag.value_or(TreatmentKind::stimulus) != TreatmentKind::stimulus) {
        throw InputError("--stimulus {}: the column is {}", name, heading_of(treatments_[t]));
      }
      treatments_[t] = {.name = treatments_[t].name};
      stated[t] = true;
    }
    for (const TargetRule& rule : facts_.targets) {
      const std::optional<std::size_t> drug = find_drug(treatments_, rule.drug);
      if (facts_.shared && !drug) continue;
      const std::size_t t = found(drug, rule.drug, "--target");
      if (!stated[t]) treatments_[t].targets.clear();
      apply(rule, treatments_[t]);
      stated[t] = true;
    }
    ResolvedTreatments result{.treatments = treatments_};
    std::vector<std::string> guessed;
    for (std::size_t t = 0; t < headings.size(); ++t) {
      Treatment& treatment = result.treatments[t];
      if (!stated[t] && !aim_at_protein(treatment))
        check_near_match(headings[t], treatment, result.near_matches);
      if (treatment.is_inhibitor()) reach_sites(treatment);
      if (stated[t]) continue;
      if (!headings[t].tag && treatments_[t].is_inhibitor()) {
        guessed.push_back(treatments_[t].name);
      }
    }
    if (!guessed.empty()) {
      result.notes.push_back(fmt::format(
          "Taken for inhibitors by the i in their names: {}. --stimulus NAME says otherwise.",
          listed(guessed)));
    }
    return result;
  }

 private:
  bool is_node(std::string_view name) const { return index_of(nodes_, name).has_value(); }

  Treatment guess(const TreatmentHeading& heading) const {
    const std::string& name = heading.name;
    const std::string node = inhibited_by_name(name);
    if (heading.tag == TreatmentKind::stimulus) return {.name = name};
    if (heading.tag == TreatmentKind::overexpression) {
      return {name, TreatmentKind::overexpression, {name}};
    }
    if (heading.tag && is_node(name)) return {name, TreatmentKind::inhibitor, {name}};
    if (!node.empty() && (is_node(node) || !is_node(name))) {
      return {name, TreatmentKind::inhibitor, {node}};
    }
    return {name, heading.tag.value_or(TreatmentKind::stimulus)};
  }

  /// `TR:x:Inhibitors` beside another treatment x becomes xi.
  void separate_names() {
    const auto shared = [&](const Treatment& treatment) {
      return std::ranges::count(treatments_, treatment.name, &Treatment::name) > 1;
    };
    for (Treatment& treatment : treatments_) {
      if (!treatment.is_inhibitor() || !shared(treatment)) continue;
      treatment.targets = {treatment.name};
      treatment.name += 'i';
    }
    if (const auto twice = std::ranges::find_if(treatments_, shared); twice != treatments_.end()) {
      throw InputError("two treatment columns are named \"{}\"", twice->name);
    }
  }

  std::size_t found(std::optional<std::size_t> treatment, std::string_view name,
                    std::string_view option) const {
    if (treatment) return *treatment;
    throw InputError("{} {}: there is no such treatment; the treatments are {}", option, name,
                     listed_nearest(name, names_of(treatments_)));
  }

  std::vector<std::string> nodes_like(std::string_view name) const {
    const auto found = readouts_.find(simplified(name));
    return found == readouts_.end() || found->first.empty() ? std::vector<std::string>{}
                                                            : found->second;
  }

  void apply(const TargetRule& rule, Treatment& treatment) const {
    if (treatment.is_stimulus()) treatment.kind = TreatmentKind::inhibitor;
    const std::string whole = join(rule.nodes, ",");  // a name may itself hold commas
    for (const std::string& node : is_node(whole) ? std::vector{whole} : rule.nodes) {
      if (!is_node(node) && signals_named(node, signals_, sites_).empty() &&
          !index_of(facts_.prior_names, node)) {
        const std::vector<std::string> alike = nodes_like(node);
        throw InputError(
            "--target {}={}: \"{}\" is not a signal or its protein; choose from {}, or write "
            "{}=none",
            rule.drug, whole, node, listed_nearest(node, alike.empty() ? nodes_ : alike),
            rule.drug);
      }
      if (!index_of(treatment.targets, node)) treatment.targets.push_back(node);
    }
  }

  /// Whether an inhibitor's own name is that of a measured protein or gene, which is then its
  /// target.
  bool aim_at_protein(Treatment& treatment) const {
    const std::string name = treatment.targets.empty() ? treatment.name : treatment.targets[0];
    const std::vector<std::size_t> named = signals_named(name, signals_, sites_);
    if (!treatment.is_inhibitor() || named.empty()) return false;
    treatment.targets = {name};
    return true;
  }

  /// Replaces each protein among the targets by its sites.
  void reach_sites(Treatment& drug) const {
    const auto add = [](std::vector<std::string>& all, const std::vector<std::string>& some) {
      std::ranges::copy_if(some, back_inserter(all),
                           [&](const std::string& node) { return !index_of(all, node); });
    };
    for (const std::string& target : std::exchange(drug.targets, {})) {
      const auto signal = index_of(signals_, target);
      if (signal && sites_[*signal].is_phenotype) {
        throw InputError("{0} cannot act on {1}, which is a phenotype; say --target {0}=none",
                         drug.name, target);
      }
      const bool is_hidden = !signal && is_node(target);
      const Treatment aimed =
          is_hidden ? Treatment{.targets = {target}} : inhibitor_of(target, signals_, sites_);
      add(drug.targets, aimed.targets);
      add(drug.inhibiting_sites, aimed.inhibiting_sites);
    }
  }

  void check_near_match(const TreatmentHeading& heading, const Treatment& treatment,
                        std::vector<std::string>& near_matches) const {
    const std::string& name = treatment.name;
    const bool stimulus = treatment.is_stimulus();
    std::string node = treatment.targets.empty() ? name : treatment.targets[0];
    if (is_node(node) || (stimulus && (heading.tag || !name.ends_with('I')))) return;
    // A header in capitals hides the final i.
    if (node == name && name.ends_with('I') && nodes_like(name).empty()) node.pop_back();
    const std::vector<std::string> alike = nodes_like(node);
    if (alike.empty()) return;
    near_matches.push_back(fmt::format(
        "TR:{0} nearly matches {1}: say --target \"{0}={2}\" if it acts there, or else {3}", name,
        join(alike), join(alike, ","),
        fmt::format(fmt::runtime(stimulus ? "--stimulus \"{}\"" : "--target \"{}=none\""), name)));
  }

  std::span<const std::string> signals_;
  std::span<const Site> sites_;
  const TreatmentFacts& facts_;
  std::vector<std::string> nodes_;
  std::map<std::string, std::vector<std::string>> readouts_;
  std::vector<Treatment> treatments_;
};

}  // namespace

std::vector<std::string> TreatmentFacts::nodes(std::span<const std::string> signals) const {
  std::vector<std::string> all(signals.begin(), signals.end());
  for (const std::string& node : known_nodes) {
    if (!index_of(signals, node)) all.push_back(node);
  }
  return all;
}

TargetRule parse_target(std::string_view text) {
  const std::size_t equals = text.find('=', 1);
  if (equals == std::string_view::npos) {
    throw InputError("--target {}: write DRUG=SIGNAL, DRUG=A,B or DRUG=none", text);
  }
  TargetRule rule{std::string(trim(text.substr(0, equals))), split(text.substr(equals + 1), ",")};
  if (rule.nodes.size() == 1 && lower(rule.nodes[0]) == "none") rule.nodes.clear();
  return rule;
}

ResolvedTreatments resolve_treatments(std::span<const TreatmentHeading> headings,
                                      std::span<const std::string> signals,
                                      std::span<const Site> sites, const TreatmentFacts& facts) {
  return Resolver(signals, sites, facts).resolve(headings);
}

std::string short_name(const Treatment& treatment) {
  const std::string& name = treatment.name;
  const bool suffixed = treatment.is_inhibitor() && name.size() > 1 && name.ends_with('i') &&
                        !index_of(treatment.targets, name);
  return suffixed ? name.substr(0, name.size() - 1) : name;
}

std::vector<std::string> names_of(std::span<const Treatment> treatments) {
  std::vector<std::string> names;
  for (const Treatment& treatment : treatments) names.push_back(treatment.name);
  return names;
}

std::string_view without_prefix(std::string_view name) {
  return lower(name.substr(0, 3)) == "tr:" ? name.substr(3) : name;
}

std::string heading_of(const Treatment& treatment) {
  const char* tag = treatment.is_stimulus()    ? "Stimuli"
                    : treatment.is_inhibitor() ? "Inhibitors"
                                               : "Overexpression";
  return fmt::format("TR:{}:{}", treatment.name, tag);
}

std::optional<std::size_t> find_treatment(std::span<const Treatment> treatments,
                                          std::string_view name) {
  return index_of(names_of(treatments), without_prefix(name));
}

std::optional<std::size_t> find_drug(std::span<const Treatment> treatments, std::string_view name) {
  if (const auto exact = find_treatment(treatments, name)) return exact;
  const auto found = std::ranges::find(treatments, without_prefix(name), short_name);
  if (found == treatments.end()) return std::nullopt;
  return found - treatments.begin();
}

}  // namespace sigweave::data
