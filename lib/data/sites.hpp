#pragma once

#include <string>

namespace sigweave::data {

/// What a signal's name says of it.
struct Site {
  std::string protein;
  /// The first residue, such as "S473"; empty if the name gives none.
  std::string residue;

  bool operator==(const Site&) const = default;
};

/// Reads AKT_pS473, pAKT_T308, AKTpS473, AKT_S473, "p-AKT (Ser473)" and pAKT. Any other name is a
/// protein's own.
Site site_of(const std::string& name);

}  // namespace sigweave::data
