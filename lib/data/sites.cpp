#include "data/sites.hpp"

#include <algorithm>
#include <regex>

#include "data/antibodies.hpp"
#include "data/text.hpp"

namespace sigweave::data {

Site site_of(const std::string& name) {
  // std::regex recurses for each character.
  constexpr std::size_t longest_name = 100;
  if (name.size() > longest_name) return {name, ""};
  static const std::regex residue(
      R"(^(.+?)(?:[-_. (]+[pP]?|p)(Ser|Thr|Tyr|[STY])(\d+)(?![A-RU-XZ\d]))");
  // The p of p38 and of paxillin belongs to the protein.
  static const std::regex phospho(R"(^(?:[pP]hospho[-_. ]|p[-_.]|p(?=[a-z]?[A-Z]|p\d|\d[A-Z])))");
  Site site{name, ""};
  if (std::smatch match; std::regex_search(name, match, residue)) {
    site = {match.str(1), (match[2] == "Tyr" ? 'Y' : *match[2].first) + match.str(3)};
  }
  return known_site(std::regex_replace(site.protein, phospho, ""), site.residue);
}

std::vector<Site> sites_of(std::span<const std::string> names) {
  std::vector<Site> sites;
  for (const std::string& name : names) sites.push_back(site_of(name));
  return sites;
}

bool same_protein(const Site& a, const Site& b) {
  return (!a.genes.empty() && std::ranges::is_permutation(a.genes, b.genes)) ||
         spelling_key(a.protein) == spelling_key(b.protein);
}

}  // namespace sigweave::data
