#pragma once

#include <span>
#include <string>
#include <vector>

namespace sigweave::data {

/// What a higher reading means for the protein's activity.
enum class SiteEffect { activating, inhibiting };

/// What a signal measures.
struct Site {
  std::string protein;
  /// The first residue, such as "S473"; empty if none is known.
  std::string residue;
  /// The symbols of the genes whose products the antibody binds; empty if none is known.
  std::vector<std::string> genes = {};
  SiteEffect effect = SiteEffect::activating;
  /// Such as viability: it has regulators, regulates nothing and is no drug's target.
  bool is_phenotype = false;

  /// The change in the protein's activity as the reading rises: +1 or -1.
  int sign() const { return effect == SiteEffect::inhibiting ? -1 : 1; }
  bool operator==(const Site&) const = default;
};

/// Reads AKT_pS473, pAKT_T308, AKTpS473, AKT_S473, "p-AKT (Ser473)" and pAKT. Any other name is a
/// protein's own.
Site site_of(const std::string& name);
std::vector<Site> sites_of(std::span<const std::string> names);

/// Whether both lie on one protein, whatever the letter case and punctuation of its name.
bool same_protein(const Site& a, const Site& b);

}  // namespace sigweave::data
