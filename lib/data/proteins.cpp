#include "data/proteins.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/antibodies.hpp"
#include "data/text.hpp"

namespace sigweave::data {
namespace {

template <class Fits>
std::vector<std::size_t> proteins_that(std::span<const Site> sites, Fits fits) {
  std::vector<std::size_t> found;
  for (std::size_t s = 0; s < sites.size(); ++s) {
    if (!sites[s].is_phenotype && fits(sites[s])) found.push_back(s);
  }
  return found;
}

}  // namespace

std::vector<std::vector<std::size_t>> protein_groups(std::span<const Site> sites) {
  std::vector<std::vector<std::size_t>> groups;
  // The two ways of `same_protein`, as keys: comparing every pair is slow for thousands of signals.
  std::map<std::string, std::size_t> by_name;
  std::map<std::set<std::string>, std::size_t> by_genes;
  for (std::size_t s = 0; s < sites.size(); ++s) {
    if (sites[s].is_phenotype) continue;
    const std::set<std::string> genes(sites[s].genes.begin(), sites[s].genes.end());
    const std::size_t otherwise = by_genes.contains(genes) ? by_genes[genes] : groups.size();
    const std::size_t group =
        by_name.emplace(spelling_key(sites[s].protein), otherwise).first->second;
    if (!genes.empty()) by_genes.emplace(genes, group);
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(s);
  }
  return groups;
}

bool names_protein(const std::string& name, const Site& site) {
  const std::string key = spelling_key(name);
  return spelling_key(site.protein) == key || std::ranges::contains(site.genes, key, spelling_key);
}

std::vector<std::size_t> signals_named(const std::string& name,
                                       std::span<const std::string> signals,
                                       std::span<const Site> sites) {
  const auto own = index_of(signals, name);
  if (own && (sites[*own].is_phenotype || sites[*own].protein != name)) return {*own};
  if (own) return proteins_that(sites, [&](auto& site) { return same_protein(site, sites[*own]); });
  const auto has_it = [&](const Site& site) {
    return index_of(site.genes, name) || site.protein == name;
  };
  if (std::ranges::contains(signals, simplified(name), simplified) &&
      std::ranges::none_of(sites, has_it))
    return {};
  std::vector<std::size_t> found =
      proteins_that(sites, [&](const Site& site) { return names_protein(name, site); });
  if (!found.empty()) return found;
  const std::vector<std::string> genes = known_site(name).genes;
  return proteins_that(sites, [&](const Site& site) {
    return std::ranges::any_of(genes, [&](auto& gene) { return names_protein(gene, site); });
  });
}

Treatment inhibitor_of(const std::string& protein, std::span<const std::string> signals,
                       std::span<const Site> sites) {
  Treatment drug{protein + 'i', TreatmentKind::inhibitor};
  const std::vector<std::size_t> named = signals_named(protein, signals, sites);
  if (named.empty()) drug.targets = {protein};
  for (const std::size_t s : named) {
    const bool is_site = signals[s] == protein && sites[s].protein != protein;
    (is_site || sites[s].sign() > 0 ? drug.targets : drug.inhibiting_sites).push_back(signals[s]);
  }
  return drug;
}

std::vector<Treatment> protein_inhibitors(const Dataset& data, std::span<const std::string> nodes) {
  const std::vector<Site> sites = data.signal_sites();
  std::vector<Treatment> drugs;
  for (const std::vector<std::size_t>& group : protein_groups(sites)) {
    Treatment drug{.kind = TreatmentKind::inhibitor};
    for (const std::size_t s : group) {
      if (!index_of(nodes, data.signals[s])) continue;
      (sites[s].sign() > 0 ? drug.targets : drug.inhibiting_sites).push_back(data.signals[s]);
    }
    if (drug.targets.empty() && drug.inhibiting_sites.empty()) continue;
    drug.name = sites[group[0]].protein + 'i';
    drugs.push_back(std::move(drug));
  }
  for (const std::string& node : nodes) {
    if (!index_of(data.signals, node))
      drugs.push_back({node + 'i', TreatmentKind::inhibitor, {node}});
  }
  return drugs;
}

bool covers(const Treatment& drug, const Treatment& other) {
  const auto holds = [](const std::vector<std::string>& all, const std::vector<std::string>& some) {
    return std::ranges::all_of(some, [&](auto& node) { return index_of(all, node).has_value(); });
  };
  return holds(drug.targets, other.targets) && holds(drug.inhibiting_sites, other.inhibiting_sites);
}

std::string action_of(const Treatment& treatment) {
  std::string blocks = "acts on " + join(treatment.targets);
  if (treatment.inhibiting_sites.empty()) return blocks;
  return (treatment.targets.empty() ? "" : blocks + ", and ") + "acts like a rise of " +
         join(treatment.inhibiting_sites);
}

}  // namespace sigweave::data
