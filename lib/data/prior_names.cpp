#include "data/prior_names.hpp"

#include <algorithm>

#include "data/antibodies.hpp"
#include "data/dataset.hpp"
#include "data/text.hpp"

namespace sigweave::data {

PriorNames::PriorNames(std::span<const std::string> names, std::span<const std::string> nodes)
    : names_(names), nodes_(nodes) {
  for (std::size_t n = 0; n < names.size(); ++n) {
    const Site site = site_of(names[n]);
    const NameMatch match{n, site.protein == names[n]};
    by_spelling_.emplace(simplified(names[n]), n);
    by_protein_.emplace(Key(simplified(site.protein), site.residue), match);
    for (const std::string& gene : site.genes)
      by_known_gene_.emplace(Key(simplified(gene), site.residue), match);
  }
}

std::vector<NameMatch> PriorNames::of(const std::string& node, const Site& site) const {
  std::vector<NameMatch> matches;
  if (is_another_gene(node)) add(matches, by_protein_, site.genes, "");
  if (!matches.empty()) return matches;
  matches = own_names(node, site);
  if (site.is_phenotype) return matches;
  if (!matches.empty()) {
    if (!site_of(node).residue.empty()) return matches;
    const std::size_t own = matches.size();
    add(matches, by_protein_, site.genes, "");
    const auto is_other_node = [&](NameMatch match) {
      return index_of(nodes_, names_[match.name]).has_value();
    };
    matches.erase(std::remove_if(matches.begin() + static_cast<std::ptrdiff_t>(own), matches.end(),
                                 is_other_node),
                  matches.end());
    return matches;
  }
  // ERK and Erk are two nodes, and a third spelling is neither.
  if (std::ranges::count(nodes_, simplified(node), simplified) > 1) return matches;
  for (const std::string& residue : {site.residue, std::string()}) {
    add(matches, by_protein_, site.genes, residue);
    if (matches.empty() || !is_another_gene(site.protein))
      add(matches, by_protein_, {&site.protein, 1}, residue);
    if (matches.empty()) add(matches, by_known_gene_, site.genes, residue);
    if (!matches.empty()) break;
  }
  return matches;
}

std::vector<NameMatch> PriorNames::own_names(const std::string& node, const Site& site) const {
  const std::string key = simplified(node);
  const bool is_gene = std::ranges::contains(site.genes, key, simplified);
  const bool has_twin = std::ranges::count(nodes_, key, simplified) > 1;
  std::vector<NameMatch> matches;
  for (auto [entry, end] = by_spelling_.equal_range(key); entry != end; ++entry) {
    const std::string& name = names_[entry->second];
    if (name == node) return {{entry->second, index_of(site.genes, name).has_value()}};
    if (!has_twin) matches.push_back({entry->second, is_gene});
  }
  return matches;
}

void PriorNames::add(std::vector<NameMatch>& matches, const std::multimap<Key, NameMatch>& index,
                     std::span<const std::string> proteins, const std::string& residue) const {
  for (const std::string& protein : proteins) {
    for (auto [entry, end] = index.equal_range({simplified(protein), residue}); entry != end;
         ++entry) {
      if (!std::ranges::contains(matches, entry->second.name, &NameMatch::name))
        matches.push_back(entry->second);
    }
  }
}

}  // namespace sigweave::data
