#pragma once

#include <cstddef>
#include <vector>

#include "data/dataset.hpp"
#include "data/proteins.hpp"
#include "seldom/recipe.hpp"

namespace sigweave::seldom {

/// The edges that the signals' kinds speak against. Sources past the signals have none.
class SiteRules {
 public:
  SiteRules(const data::Dataset& data, const Recipe& recipe) {
    if (!recipe.sampling.heeds_sites) return;
    proteins_.assign(data.signals.size(), phenotype);
    for (const std::vector<std::size_t>& sites : data::protein_groups(data.signal_sites())) {
      for (const std::size_t site : sites) proteins_[site] = sites.front();
    }
  }

  bool is_phenotype(std::size_t source) const {
    return source < proteins_.size() && proteins_[source] == phenotype;
  }
  /// Such sites move together because they share a cause, not because one acts on the other.
  bool share_protein(std::size_t source, std::size_t target) const {
    return source < proteins_.size() && target < proteins_.size() &&
           proteins_[source] == proteins_[target];
  }

 private:
  static constexpr std::size_t phenotype = -1;
  /// For each signal, the first of its protein's.
  std::vector<std::size_t> proteins_;
};

}  // namespace sigweave::seldom
