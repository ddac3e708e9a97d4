#include "data/sites.hpp"

#include <regex>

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
  site.protein = std::regex_replace(site.protein, phospho, "");
  return site;
}

}  // namespace sigweave::data
